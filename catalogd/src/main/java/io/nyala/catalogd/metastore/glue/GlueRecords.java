package io.nyala.catalogd.metastore.glue;

import io.micrometer.core.instrument.MeterRegistry;
import io.nyala.catalogd.metastore.hive.Records;
import io.nyala.metadata.acid.AcidSnapshot;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.filesystem.FileSystems;
import io.nyala.metadata.table.TableName;
import java.util.List;
import org.apache.hadoop.hive.metastore.api.InsertEventRequestData;

/** An AWS Glue Data Catalog. Nothing is asked of Glue before the first call. */
public final class GlueRecords implements Records {
    private final GlueApi api;
    private final GlueDatabases databases;
    private final GlueTables tables;

    public GlueRecords(GlueSettings settings, FileSystems fileSystems, MeterRegistry metrics) {
        Warehouse warehouse = new Warehouse(fileSystems, settings.warehouse());
        api = new GlueApi(settings, metrics);
        databases = new GlueDatabases(api, warehouse);
        tables = new GlueTables(api, databases, warehouse);
    }

    @Override
    public Databases databases() {
        return databases;
    }

    @Override
    public Tables tables() {
        return tables;
    }

    @Override
    public Partitions partitions(TableName table, List<String> keys) {
        return new GluePartitions(tables, table, keys);
    }

    @Override
    public Functions functions() {
        return new GlueFunctions(api, databases);
    }

    @Override
    public AcidSnapshot acidSnapshot(TableName table) {
        throw new NyalaException(
                ErrorCode.NOT_SUPPORTED,
                "cannot read %s: Glue does not know which of Hive's transactions are committed".formatted(table));
    }

    /** Glue has no events. */
    @Override
    public void announceInserts(TableName table, List<InsertEventRequestData> events) {}

    @Override
    public void fenceChanges(Runnable fence) {
        api.fenceWrites(fence);
    }

    @Override
    public void close() {
        api.close();
    }
}
