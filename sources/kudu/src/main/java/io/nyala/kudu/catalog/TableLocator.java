package io.nyala.kudu.catalog;

import io.nyala.kudu.KuduClients;
import io.nyala.kudu.KuduCluster;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.source.SourceContext;
import io.nyala.metadata.table.TableDescriptor;
import io.nyala.metadata.table.TableName;
import java.util.Map;

/** Finds a table in Kudu by the properties that Impala gives its record. */
record TableLocator(SourceContext context, KuduClients clients) {
    static final String MASTERS = "kudu.master_addresses";
    static final String TABLE_NAME = "kudu.table_name";
    static final String REPLICAS = "kudu.num_tablet_replicas";

    StoredTable of(TableDescriptor record) {
        return of(record.name(), record.properties());
    }

    StoredTable of(TableName table, Map<String, String> properties) {
        String masters = properties.getOrDefault(MASTERS, context.kuduMasters());
        if (masters.isBlank()) {
            throw new NyalaException(
                    ErrorCode.INVALID_QUERY,
                    "no Kudu masters are known for %s. Set the table property '%s', or start catalogd with --kudu_master_hosts."
                            .formatted(table, MASTERS));
        }
        String name = properties.getOrDefault(TABLE_NAME, "");
        if (name.isEmpty()) {
            throw new NyalaException(
                    ErrorCode.INVALID_QUERY,
                    "%s needs the table property '%s', with the name of its table in Kudu"
                            .formatted(table, TABLE_NAME));
        }
        KuduCluster cluster = new KuduCluster(masters.replaceAll("\\s", ""), context.storeTimeout());
        return new StoredTable(cluster, clients.of(cluster), name);
    }

    /** Whether the metastore can be seen to have a record of that name for the table. */
    boolean isRecordOf(TableName table, StoredTable stored) {
        try {
            return of(context.records().table(table)).equals(stored);
        } catch (NyalaException _) {
            return false;
        }
    }

    static String managedName(TableName table) {
        return "impala::" + table;
    }

    /** Whether the table in Kudu is renamed and dropped with the record. Newer metastores record that as purging. */
    static boolean isManaged(Map<String, String> properties) {
        return isPurged(properties)
                || properties.entrySet().stream()
                        .noneMatch(property -> property.getKey().equalsIgnoreCase("EXTERNAL")
                                && Boolean.parseBoolean(property.getValue()));
    }

    static boolean isPurged(Map<String, String> properties) {
        return Boolean.parseBoolean(properties.get("external.table.purge"));
    }
}
