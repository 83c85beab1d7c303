package io.nyala.kudu.catalog;

import static io.nyala.kudu.catalog.ColumnDefinitions.invalid;

import io.nyala.kudu.catalog.ColumnDefinitions.Role;
import io.nyala.metadata.table.ColumnDescriptor;
import io.nyala.metadata.wire.TableCodec;
import io.nyala.proto.CatalogProto.DdlRequest.CreateTable;
import io.nyala.proto.SourceProto.ColumnOptions;
import io.nyala.proto.SourceProto.KeyRange;
import io.nyala.proto.SourceProto.SourceDefinition;
import java.util.List;
import org.apache.kudu.ColumnSchema;
import org.apache.kudu.Schema;
import org.apache.kudu.client.CreateTableOptions;

/** What Kudu is asked to create. */
record TableDesign(Schema schema, CreateTableOptions options) {

    static TableDesign of(CreateTable definition) {
        Schema schema = schema(definition);
        CreateTableOptions options = partitioning(definition.getSource(), schema);
        String replicas = definition.getPropertiesMap().get(TableLocator.REPLICAS);
        if (replicas != null) {
            if (!replicas.matches("[1-9]\\d{0,3}")) {
                throw invalid("'%s' must be a positive number, not '%s'".formatted(TableLocator.REPLICAS, replicas));
            }
            options.setNumReplicas(Integer.parseInt(replicas));
        }
        return new TableDesign(schema, options.setComment(definition.getPropertiesOrDefault("comment", "")));
    }

    private static Schema schema(CreateTable definition) {
        SourceDefinition source = definition.getSource();
        List<ColumnDescriptor> columns = TableCodec.decodeColumns(definition.getDataColumnsList());
        List<String> key = List.copyOf(source.getPrimaryKeyList());
        if (key.isEmpty()) {
            throw invalid("a Kudu table needs a PRIMARY KEY or a NON UNIQUE PRIMARY KEY");
        }
        if (!key.equals(
                columns.stream().limit(key.size()).map(ColumnDescriptor::name).toList())) {
            throw invalid("the key of a Kudu table must be its first columns, in their order, and " + key + " is not");
        }
        Role ofKey = source.getKeyIsNotUnique() ? Role.KEY_WITH_REPEATS : Role.UNIQUE_KEY;
        return new Schema(columns.stream()
                .map(column -> ColumnDefinitions.of(
                        column,
                        source.getColumnOptionsOrDefault(column.name(), ColumnOptions.getDefaultInstance()),
                        key.contains(column.name()) ? ofKey : Role.VALUE))
                .toList());
    }

    private static CreateTableOptions partitioning(SourceDefinition source, Schema schema) {
        CreateTableOptions options = new CreateTableOptions();
        for (SourceDefinition.Hash hash : source.getHashesList()) {
            if (hash.getPartitions() < 2) {
                throw invalid("HASH needs at least 2 partitions, not " + hash.getPartitions());
            }
            options.addHashPartitions(keyColumns(hash.getColumnsList(), source), hash.getPartitions());
        }
        // Unless it is told of none, Kudu partitions by a range of the whole key.
        List<String> names = source.hasRanges() ? keyColumns(source.getRanges().getColumnsList(), source) : List.of();
        options.setRangePartitionColumns(names);
        List<ColumnSchema> columns = names.stream().map(schema::getColumn).toList();
        for (KeyRange range : source.getRanges().getRangesList()) {
            RangeBounds bounds = RangeBounds.of(range, schema, columns);
            options.addRangePartition(bounds.lower(), bounds.upper(), bounds.lowerKind(), bounds.upperKind());
        }
        return options;
    }

    private static List<String> keyColumns(List<String> names, SourceDefinition source) {
        for (String name : names) {
            if (!source.getPrimaryKeyList().contains(name)) {
                throw invalid("a Kudu table can be partitioned only by columns of its key, and `" + name + "` is none");
            }
        }
        return names.isEmpty() ? source.getPrimaryKeyList() : names;
    }
}
