package io.nyala.hudi.catalog;

import io.nyala.metadata.table.FileFormat;
import io.nyala.metadata.table.HiveFormat;
import io.nyala.metadata.table.TableDescriptor;

/** What the metastore records of a Hudi table, in the way of Hudi's own sync. */
final class Records {
    /** The table property that says that the columns and partitions are Hudi's present ones, and not the metastore's. */
    static final String FOLLOWS_SCHEMA = "nyala.hudi.follows.schema";

    static final String LAST_SYNCED_COMMIT = "last_commit_time_sync";

    static final String LAST_SYNCED_COMPLETION = "last_commit_completion_time_sync";

    private static final String READ_OPTIMIZED = "hoodie.query.as.ro.table";

    private Records() {}

    static HiveFormat classes(boolean mergesLogs) {
        HiveFormat parquet = HiveFormat.of(FileFormat.PARQUET);
        String input = mergesLogs ? "realtime.HoodieParquetRealtimeInputFormat" : "HoodieParquetInputFormat";
        return new HiveFormat("org.apache.hudi.hadoop." + input, parquet.output(), parquet.serde());
    }

    /** Whether a merge-on-read table is wanted with its logs. */
    static boolean wantsLogs(TableDescriptor record) {
        String said = record.serdeProperties().get(READ_OPTIMIZED);
        String input = record.serdeProperties().getOrDefault(HiveFormat.INPUT_PROPERTY, "");
        return said != null ? !Boolean.parseBoolean(said) : input.contains("Realtime") || !input.contains("Hoodie");
    }

    static boolean followsSchema(TableDescriptor record) {
        return Boolean.parseBoolean(record.properties().get(FOLLOWS_SCHEMA));
    }

    static boolean followsPartitions(TableDescriptor record) {
        return followsSchema(record) || Boolean.parseBoolean(record.properties().get("discover.partitions"));
    }

    /** Spark may record a placeholder as the location, and the true one beside it. */
    static String location(TableDescriptor record) {
        return record.location().endsWith("__PLACEHOLDER__")
                ? record.serdeProperties().getOrDefault("path", record.location())
                : record.location();
    }
}
