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
record TableLocator(SourceContext context, KuduClients.Lease clients) {
    static final String MASTERS = "kudu.master_addresses";
    static final String TABLE_NAME = "kudu.table_name";
    static final String REPLICAS = "kudu.num_tablet_replicas";

    /** What has become of a record that the metastore was asked to write. */
    enum Outcome {
        WRITTEN,
        REFUSED,
        UNKNOWN
    }

    StoredTable of(TableDescriptor record) {
        return of(record.name(), record.properties());
    }

    StoredTable of(TableName table, Map<String, String> properties) {
        String masters = mastersOf(properties);
        if (masters.isEmpty()) {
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
        KuduCluster cluster = new KuduCluster(masters, context.storeTimeout());
        return new StoredTable(cluster, clients.of(cluster), name);
    }

    String mastersOf(Map<String, String> properties) {
        return properties.getOrDefault(MASTERS, context.kuduMasters()).replaceAll("\\s", "");
    }

    /** Only the answer may have been lost, and a call that got none may take effect even after this has looked. */
    Outcome outcomeOf(NyalaException failure, TableName table, StoredTable stored) {
        try {
            Map<String, String> recorded = context.records().table(table).properties();
            if (stored.name().equals(recorded.get(TABLE_NAME))
                    && stored.cluster().masters().equals(mastersOf(recorded))) {
                return Outcome.WRITTEN;
            }
        } catch (NyalaException e) {
            if (isUnanswered(e)) {
                return Outcome.UNKNOWN;
            }
        }
        return isUnanswered(failure) ? Outcome.UNKNOWN : Outcome.REFUSED;
    }

    private static boolean isUnanswered(NyalaException failure) {
        return failure.code().isCatalogOutage() || failure.code() == ErrorCode.CANCELLED;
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
