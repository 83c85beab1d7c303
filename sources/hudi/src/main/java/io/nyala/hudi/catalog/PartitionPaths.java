package io.nyala.hudi.catalog;

import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.table.ColumnDescriptor;
import io.nyala.metadata.table.PartitionNames;
import io.nyala.metadata.type.SqlType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Gives the partitions of a Hudi table, which are only paths, the values of a table's partition columns. */
record PartitionPaths(List<ColumnDescriptor> keys, boolean areEncoded) {
    /** What Hudi called NULL before 0.12. */
    static final String OLD_NULL = "default";

    /**
     * Some paths by their values, under a rule that explains all that the metastore has. If none does, the sync has an
     * extractor of its own, and the paths wait for it.
     *
     * @param registered the values that the metastore has, by path
     */
    Map<List<Optional<String>>, List<String>> group(
            Collection<String> paths, Map<String, List<Optional<String>>> registered) {
        boolean isDate = keys.size() == 1 && keys.getFirst().type().equals(SqlType.DATE);
        Optional<String> separator = (isDate ? Stream.of("-") : Stream.of("/", "-"))
                .filter(one -> registered.entrySet().stream()
                        .allMatch(known -> valuesOf(known.getKey(), one).equals(Optional.of(known.getValue()))))
                .findFirst();
        Map<List<Optional<String>>, List<String>> grouped = new HashMap<>();
        for (String path : paths) {
            Optional<List<Optional<String>>> values = separator.flatMap(one -> valuesOf(path, one));
            if (values.isEmpty() && registered.isEmpty()) {
                throw new NyalaException(
                        ErrorCode.INVALID_METADATA,
                        "the Hudi partition '%s' does not give values for %s. Add it with ALTER TABLE … ADD PARTITION … LOCATION"
                                .formatted(
                                        path,
                                        keys.stream()
                                                .map(ColumnDescriptor::name)
                                                .toList()));
            }
            values.ifPresent(found ->
                    grouped.computeIfAbsent(found, _ -> new ArrayList<>()).add(path));
        }
        return grouped;
    }

    /** @param separator what the slashes in the value of an only key become */
    Optional<List<Optional<String>>> valuesOf(String path, String separator) {
        List<String> parts = keys.size() == 1 ? List.of(path.replace("/", separator)) : List.of(path.split("/", -1));
        if (path.isEmpty() || parts.size() != keys.size()) {
            return Optional.empty();
        }
        return Optional.of(IntStream.range(0, parts.size())
                .mapToObj(i -> valueOf(parts.get(i), keys.get(i)))
                .toList());
    }

    private Optional<String> valueOf(String part, ColumnDescriptor key) {
        String name = key.name() + "=";
        String text = part.regionMatches(true, 0, name, 0, name.length()) ? part.substring(name.length()) : part;
        return PartitionNames.value(areEncoded ? PartitionNames.unescape(text) : text)
                .filter(value -> key.type().isText() || !value.equals(OLD_NULL));
    }
}
