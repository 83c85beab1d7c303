package io.nyala.testing.sync;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.thrift.TException;

/**
 * A database into which a Hudi table is synced as {@code t}.
 *
 * @param mode {@code jdbc} or {@code hms}
 */
record SyncTarget(Site site, String mode, String database) {
    private static final String PREFIX = "hoodie.datasource.hive_sync.";

    static SyncTarget fresh(Site site, String mode) {
        return new SyncTarget(
                site, mode, mode + "_" + UUID.randomUUID().toString().replace("-", ""));
    }

    /** @param more further settings, without the prefix that the tool's have */
    Map<String, String> settings(String location, Map<String, String> more) throws IOException {
        Map<String, String> own = new HashMap<>(Map.of(
                "mode",
                mode,
                "jdbcurl",
                site.jdbcUrl(),
                "metastore.uris",
                site.metastoreUri(),
                "database",
                database,
                "table",
                "t",
                "partition_fields",
                "day",
                "partition_extractor_class",
                "org.apache.hudi.hive.MultiPartKeysValueExtractor"));
        own.putAll(more);
        Map<String, String> settings = new HashMap<>(Map.of(
                "hoodie.datasource.meta.sync.base.path", location, "hoodie.meta.sync.metadata_file_listing", "false"));
        own.forEach((key, value) -> settings.put(PREFIX + key, value));
        return settings;
    }

    void awaitRows(String table, String columns, String... expected) {
        site.awaitRows("select %s from %s.%s".formatted(columns, database, table), expected);
    }

    Table record(String table) throws TException {
        try (MetastoreConnection client = site.connect()) {
            return client.table(database, table);
        }
    }

    List<Partition> partitions(String table) throws TException {
        try (MetastoreConnection client = site.connect()) {
            return client.get_partitions(database, table, (short) -1);
        }
    }
}
