package io.nyala.catalogd.metastore.hive;

import io.nyala.catalogd.metastore.Metastore;
import io.nyala.catalogd.metastore.RecordStatements;
import io.nyala.metadata.source.TableRecords;
import io.nyala.metadata.table.ColumnDescriptor;
import io.nyala.metadata.table.PartitionDescriptor;
import io.nyala.metadata.table.TableDescriptor;
import io.nyala.metadata.table.TableName;
import io.nyala.metadata.wire.TableCodec;
import io.nyala.proto.CatalogProto.DdlRequest;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** What sources do to a metastore that keeps Hive's records. */
@SuppressWarnings("NullAway") // Thrift marks every getter as nullable, even those of fields that are always set.
final class HiveSourceRecords implements TableRecords {
    private static final class GuardChanged extends RuntimeException {}

    private final Metastore metastore;
    private final Records records;

    HiveSourceRecords(Metastore metastore, Records records) {
        this.metastore = metastore;
        this.records = records;
    }

    @Override
    public TableDescriptor table(TableName name) {
        return metastore.table(name, /* version= */ 0);
    }

    @Override
    public List<PartitionDescriptor> partitions(TableDescriptor record) {
        return metastore.partitions(record);
    }

    @Override
    public String defaultLocation(TableName name) {
        if (metastore.tableNames(name.database()).contains(name.table())) {
            throw Records.existsAlready("table " + name);
        }
        return Records.defaultLocation(records.databases().get(name.database()), name.table());
    }

    @Override
    public void execute(DdlRequest request) {
        RecordStatements.execute(request, metastore);
    }

    @Override
    public boolean replace(
            TableDescriptor record, String guard, List<ColumnDescriptor> columns, Map<String, String> properties) {
        try {
            records.tables().change(record.name(), table -> {
                if (!Objects.equals(
                        table.getParameters().get(guard), record.properties().get(guard))) {
                    throw new GuardChanged();
                }
                table.getSd().setCols(HiveTables.fields(TableCodec.encodeColumns(columns)));
                table.setParameters(new HashMap<>(properties));
            });
            return true;
        } catch (GuardChanged _) {
            return false;
        }
    }
}
