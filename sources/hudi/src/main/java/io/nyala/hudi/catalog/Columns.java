package io.nyala.hudi.catalog;

import static java.util.Objects.requireNonNullElse;

import io.nyala.metadata.avro.AvroTypes;
import io.nyala.metadata.table.ColumnDescriptor;
import io.nyala.metadata.table.ColumnStatistics;
import io.nyala.metadata.type.Field;
import io.nyala.metadata.type.SqlType;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.hudi.common.table.HoodieTableConfig;

/** The columns of a table that takes them from Hudi. */
final class Columns {
    /** These put the value of a field into the path as it is. Others format a time, or do anything. */
    private static final Pattern PLAIN_KEY_GENERATOR =
            Pattern.compile("org\\.apache\\.hudi\\.keygen\\.(Simple|Complex)(Avro)?KeyGenerator");

    private static final Pattern NAMED_PART = Pattern.compile("(\\w+)=.*");

    private Columns() {}

    static List<ColumnDescriptor> data(Schema schema, List<ColumnDescriptor> keys) {
        List<Field> fields = AvroTypes.columnsOf(schema);
        return IntStream.range(0, fields.size())
                .filter(i -> keys.stream()
                        .noneMatch(key -> key.name().equals(fields.get(i).name())))
                .mapToObj(i -> new ColumnDescriptor(
                        fields.get(i).name(),
                        fields.get(i).type(),
                        requireNonNullElse(schema.getFields().get(i).doc(), ""),
                        ColumnStatistics.UNKNOWN))
                .toList();
    }

    /** The partition columns. A field whose values the paths do not surely tell stays a column of the files. */
    static List<ColumnDescriptor> keys(HoodieTableConfig config, Schema schema, Collection<String> paths) {
        Map<String, SqlType> types =
                AvroTypes.columnsOf(schema).stream().collect(Collectors.toMap(Field::name, Field::type));
        List<String> fields = Stream.of(config.getPartitionFields().orElse(new String[0]))
                .map(name -> name.toLowerCase(Locale.ROOT))
                .toList();
        if (fields.isEmpty()) {
            List<String> named = namesIn(paths);
            return named.stream().anyMatch(types::containsKey)
                    ? List.of()
                    : named.stream()
                            .map(name -> new ColumnDescriptor(name, SqlType.STRING))
                            .toList();
        }
        List<ColumnDescriptor> keys = fields.stream()
                .map(name -> new ColumnDescriptor(name, types.getOrDefault(name, SqlType.STRING)))
                .toList();
        String generator = requireNonNullElse(config.getKeyGeneratorClassName(), "");
        boolean isPlain = PLAIN_KEY_GENERATOR.matcher(generator).matches()
                && !config.getSlashSeparatedDatePartitioning()
                && types.keySet().containsAll(fields)
                && keys.stream()
                        .map(ColumnDescriptor::type)
                        .allMatch(type -> type.isInteger()
                                || type.equals(SqlType.STRING)
                                || type.equals(SqlType.BOOLEAN)
                                || type.equals(SqlType.DATE))
                && paths.stream().allMatch(path -> tells(keys, path));
        return isPlain || config.shouldDropPartitionColumns() ? keys : List.of();
    }

    private static boolean tells(List<ColumnDescriptor> keys, String path) {
        return new PartitionPaths(keys, false)
                .valuesOf(path, "-")
                .filter(values -> IntStream.range(0, keys.size())
                        .allMatch(i -> isSure(values.get(i), keys.get(i).type())))
                .isPresent();
    }

    /** NULL and the empty string share a partition, which was once named "default". Some writers put a number for a DATE. */
    private static boolean isSure(Optional<String> value, SqlType type) {
        return type.equals(SqlType.STRING)
                ? value.filter(text -> !text.equals(PartitionPaths.OLD_NULL)).isPresent()
                : !type.equals(SqlType.DATE)
                        || value.map(text -> text.matches("\\d{4}-\\d\\d-\\d\\d"))
                                .orElse(true);
    }

    /** Those of {@code a=1/b=2}, if all paths have the same. Tables from before 0.9 do not record them. */
    private static List<String> namesIn(Collection<String> paths) {
        Set<List<String>> all = paths.stream()
                .map(path -> Stream.of(path.split("/", -1))
                        .map(NAMED_PART::matcher)
                        .map(part -> part.matches() ? part.group(1).toLowerCase(Locale.ROOT) : "")
                        .toList())
                .collect(Collectors.toSet());
        return all.size() == 1 && !all.iterator().next().contains("")
                ? all.iterator().next()
                : List.of();
    }
}
