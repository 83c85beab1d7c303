package io.nyala.catalogd.endpoint;

import static io.nyala.catalogd.endpoint.Requests.required;
import static java.util.Objects.requireNonNullElse;

import io.nyala.catalogd.metastore.hive.HiveTables;
import io.nyala.catalogd.metastore.hive.Records;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.table.PartitionNames;
import io.nyala.metadata.table.TableName;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.NoSuchObjectException;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.Table;
import org.jspecify.annotations.Nullable;

/** Finds the partitions of one table. Each is known by its values as they are stored, with Hive's word for NULL. */
@SuppressWarnings("NullAway") // Thrift marks every getter as nullable, even those of fields that are always set.
record ServedPartitions(Records records, Table table) {
    /** Bounds the records that are in memory with columns of their own. */
    private static final int READ_AT_A_TIME = 500;

    static ServedPartitions toRead(Records records, TableName name) {
        Caller.current().checkSees(name);
        return of(records, name);
    }

    static ServedPartitions toChange(Records records, TableName name) {
        Caller.current().checkMayAlter(name);
        return of(records, name);
    }

    private static ServedPartitions of(Records records, TableName name) {
        return new ServedPartitions(records, TableForm.complete(records.tables().get(name)));
    }

    TableName name() {
        return HiveTables.nameOf(table);
    }

    private List<String> keys() {
        return table.getPartitionKeys().stream().map(FieldSchema::getName).toList();
    }

    Records.Partitions stored() {
        return records.partitions(name(), keys());
    }

    /**
     * In the order of their names.
     *
     * @param limit negative for none
     */
    List<List<String>> select(Predicate<List<String>> isWanted, int limit) {
        if (keys().isEmpty()) {
            return List.of();
        }
        Map<String, List<String>> byName = new TreeMap<>();
        stored().values().stream()
                .map(PartitionNames::toStored)
                .filter(isWanted)
                .forEach(values -> byName.put(nameOf(values), values));
        return byName.values().stream()
                .limit(limit < 0 ? Long.MAX_VALUE : limit)
                .toList();
    }

    /** @param some the values of the first keys, where the empty string stands for any */
    Predicate<List<String>> startingWith(@Nullable List<String> some) {
        List<String> wanted = requireNonNullElse(some, List.of());
        if (wanted.size() > keys().size()) {
            throw wrongCount(wanted);
        }
        return values -> IntStream.range(0, wanted.size())
                .allMatch(i -> wanted.get(i).isEmpty() || wanted.get(i).equals(values.get(i)));
    }

    Predicate<List<String>> passing(@Nullable String filter) {
        return PartitionFilter.parse(requireNonNullElse(filter, ""), table.getPartitionKeys());
    }

    /** Those that exist, in the same order. */
    List<Partition> get(List<List<String>> wanted) {
        Map<List<String>, Partition> found = new HashMap<>();
        Map<List<FieldSchema>, List<FieldSchema>> columns = new HashMap<>();
        for (List<List<String>> some : inPieces(wanted)) {
            for (Partition partition :
                    stored().get(some.stream().map(PartitionNames::fromStored).toList())) {
                partition.setCatName(Names.CATALOG);
                if (partition.isSetSd() && partition.getSd().isSetCols()) {
                    // Most of a large reply would be copies of one list.
                    partition
                            .getSd()
                            .setCols(columns.computeIfAbsent(partition.getSd().getCols(), same -> same));
                }
                found.put(normal(partition.getValues()), partition);
            }
        }
        return wanted.stream()
                .distinct()
                .map(found::get)
                .filter(Objects::nonNull)
                .toList();
    }

    Partition getOne(List<String> values) throws NoSuchObjectException {
        return get(List.of(values)).stream().findFirst().orElseThrow(() -> missing(values));
    }

    NoSuchObjectException missing(List<String> values) {
        return new NoSuchObjectException("%s has no partition %s".formatted(name(), nameOf(values)));
    }

    void adoptColumnsOfTable() {
        List<FieldSchema> columns = TableForm.dataColumns(table);
        for (List<List<String>> some : inPieces(select(_ -> true, -1))) {
            List<Partition> stale = get(some).stream()
                    .filter(one -> one.isSetSd() && !columns.equals(one.getSd().getCols()))
                    .toList();
            stale.forEach(one -> one.getSd().setCols(columns));
            stored().replace(stale);
        }
    }

    private static List<List<List<String>>> inPieces(List<List<String>> partitions) {
        return partitions.stream()
                .distinct()
                .gather(Gatherers.windowFixed(READ_AT_A_TIME))
                .toList();
    }

    String nameOf(List<String> values) {
        return PartitionNames.of(keys(), PartitionNames.fromStored(values));
    }

    /** A client's values of one partition, as they are stored. */
    List<String> checked(@Nullable List<String> values) {
        if (required(values, "the values of a partition").size() != keys().size() || values.isEmpty()) {
            throw wrongCount(values);
        }
        return normal(values);
    }

    static List<String> normal(List<String> values) {
        return PartitionNames.toStored(PartitionNames.fromStored(values));
    }

    private NyalaException wrongCount(List<String> values) {
        return new NyalaException(
                ErrorCode.INVALID_VALUE,
                "the values %s do not fit the partition columns %s of %s".formatted(values, keys(), name()));
    }

    /** Empty if no partition of this table can have the name. */
    Optional<List<String>> valuesOf(@Nullable String partitionName) {
        Map<String, String> named = parseName(partitionName);
        List<String> keys =
                keys().stream().map(key -> key.toLowerCase(Locale.ROOT)).toList();
        return !keys.isEmpty() && named.keySet().equals(Set.copyOf(keys))
                ? Optional.of(normal(keys.stream().map(named::get).toList()))
                : Optional.empty();
    }

    /** By name if there is one, and otherwise by values. */
    List<String> identify(@Nullable String partitionName, @Nullable List<String> values) throws NoSuchObjectException {
        if (partitionName == null) {
            return checked(values);
        }
        return valuesOf(partitionName)
                .orElseThrow(
                        () -> new NoSuchObjectException("%s has no partition %s".formatted(name(), partitionName)));
    }

    static SequencedMap<String, String> parseName(@Nullable String partitionName) {
        SequencedMap<String, String> named = new LinkedHashMap<>();
        for (String part : required(partitionName, "the name of a partition").split("/", -1)) {
            int sign = part.indexOf('=');
            if (sign > 0) {
                named.put(
                        PartitionNames.unescape(part.substring(0, sign)).toLowerCase(Locale.ROOT),
                        PartitionNames.unescape(part.substring(sign + 1)));
            } else if (!part.isEmpty()) {
                throw new NyalaException(
                        ErrorCode.INVALID_VALUE, "'%s' is not the name of a partition".formatted(partitionName));
            }
        }
        return named;
    }
}
