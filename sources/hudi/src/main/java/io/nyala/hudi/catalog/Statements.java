package io.nyala.hudi.catalog;

import io.nyala.hudi.Library;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.source.SourceContext;
import io.nyala.metadata.table.ColumnDescriptor;
import io.nyala.metadata.table.TableDescriptor;
import io.nyala.metadata.wire.TableCodec;
import io.nyala.proto.CatalogProto.DdlRequest;
import io.nyala.proto.CatalogProto.DdlRequest.CreateTable;
import io.nyala.proto.SourceProto.SourceDefinition;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.avro.Schema;

/** DDL on Hudi tables. It changes only the metastore. */
record Statements(SourceContext context, Function<Root, Snapshot> snapshots) {
    void execute(DdlRequest request, Optional<TableDescriptor> record) {
        if ((request.hasAlterColumns() || request.hasDropPartitions())
                && record.filter(Records::followsSchema).isPresent()) {
            throw new NyalaException(
                    ErrorCode.NOT_SUPPORTED,
                    "the columns and partitions of %s follow Hudi's. To declare them instead, unset the property %s"
                            .formatted(record.orElseThrow().name(), Records.FOLLOWS_SCHEMA));
        }
        context.records()
                .execute(
                        request.hasCreateTable()
                                ? request.toBuilder()
                                        .setCreateTable(define(request.getCreateTable()))
                                        .build()
                                : request);
    }

    private CreateTable define(CreateTable given) {
        SourceDefinition source = given.getSource();
        if (!source.toBuilder().clearKind().clearFormat().build().equals(SourceDefinition.getDefaultInstance())) {
            throw new NyalaException(
                    ErrorCode.INVALID_QUERY, "a Hudi table takes no partition spec, primary key or column options");
        }
        CreateTable.Builder table = given.toBuilder().clearSource();
        if (given.hasSource()) {
            // As in Impala, HUDIPARQUET reads only base files.
            table.setClasses(
                    Records.classes(!source.getFormat().equals("hudiparquet")).toProto());
        }
        if (given.getDataColumnsCount() == 0) {
            takeColumns(table);
        }
        return table.build();
    }

    private void takeColumns(CreateTable.Builder table) {
        if (!table.getExternal() || table.getLocation().isEmpty()) {
            throw new NyalaException(
                    ErrorCode.INVALID_QUERY,
                    "a Hudi table without a list of columns must be EXTERNAL, and have a LOCATION");
        }
        Root root = Root.find(table.getLocation(), context.fileSystems())
                .orElseThrow(() -> new NyalaException(
                        ErrorCode.FILE_NOT_FOUND,
                        "there is no Hudi table at " + table.getLocation() + ": it lacks .hoodie/hoodie.properties"));
        Features.ofProperties(root.properties()).ifPresent(feature -> {
            throw new NyalaException(
                    ErrorCode.NOT_SUPPORTED,
                    "cannot read %s: Nyala does not support %s".formatted(root.basePath(), feature));
        });
        Snapshot snapshot = snapshots.apply(root);
        Timeline timeline = snapshot.timeline();
        Schema schema = timeline.schema(timeline.commits())
                .orElseThrow(() -> new NyalaException(
                        ErrorCode.INVALID_QUERY,
                        "the Hudi table at " + root.basePath()
                                + " has no schema yet. Commit to it, or list the columns"));
        List<ColumnDescriptor> keys = table.getPartitionColumnsCount() > 0
                ? TableCodec.decodeColumns(table.getPartitionColumnsList())
                : Library.call(
                        root.basePath(),
                        () -> Columns.keys(timeline.table().getTableConfig(), schema, snapshot.partitions()));
        // Hudi's comments may be longer than a metastore takes.
        List<ColumnDescriptor> data = Library.call(root.basePath(), () -> Columns.data(schema, keys)).stream()
                .map(column -> new ColumnDescriptor(column.name(), column.type()))
                .toList();
        table.clearPartitionColumns()
                .addAllPartitionColumns(TableCodec.encodeColumns(keys))
                .addAllDataColumns(TableCodec.encodeColumns(data))
                .putProperties(Records.FOLLOWS_SCHEMA, "true");
    }
}
