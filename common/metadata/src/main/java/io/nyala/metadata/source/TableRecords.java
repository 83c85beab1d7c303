package io.nyala.metadata.source;

import io.nyala.metadata.table.ColumnDescriptor;
import io.nyala.metadata.table.PartitionDescriptor;
import io.nyala.metadata.table.TableDescriptor;
import io.nyala.metadata.table.TableName;
import io.nyala.proto.CatalogProto.DdlRequest;
import java.util.List;
import java.util.Map;

/** A source's way to the metastore, whichever that is. Nothing here is cached. */
public interface TableRecords {
    TableDescriptor table(TableName name);

    /** Without their files. */
    List<PartitionDescriptor> partitions(TableDescriptor record);

    /** Where a new table's directory would be. Fails with UNKNOWN_DATABASE, or with ALREADY_EXISTS if it is not new. */
    String defaultLocation(TableName name);

    /** Does to the metastore what the statement does for a Hive table. */
    void execute(DdlRequest request);

    /**
     * Replaces a table's columns and properties in one step, unless the property {@code guard} no longer has the value
     * that {@code record} shows. Returns whether it did. If it throws, the change may or may not have been made.
     *
     * @param columns none to keep those that it has
     */
    boolean replace(
            TableDescriptor record, String guard, List<ColumnDescriptor> columns, Map<String, String> properties);
}
