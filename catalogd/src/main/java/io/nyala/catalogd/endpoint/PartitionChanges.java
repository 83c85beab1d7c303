package io.nyala.catalogd.endpoint;

import static io.nyala.catalogd.endpoint.Requests.required;
import static java.util.Objects.requireNonNullElse;

import io.nyala.catalogd.cache.TableChange;
import io.nyala.catalogd.metastore.Metastore;
import io.nyala.catalogd.metastore.hive.HiveTables;
import io.nyala.catalogd.metastore.hive.Records;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.table.PartitionNames;
import io.nyala.metadata.table.TableName;
import io.nyala.metadata.wire.TableCodec;
import io.nyala.proto.CatalogProto.DdlRequest;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.hive.metastore.api.AlreadyExistsException;
import org.apache.hadoop.hive.metastore.api.InvalidOperationException;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.thrift.TException;

/** Adds, changes and drops partitions as a metastore does. Each call checks all its partitions before it changes any. */
@SuppressWarnings("NullAway") // Thrift marks every getter as nullable, even those of fields that are always set.
record PartitionChanges(Records records, Metastore metastore, Changes changes) {
    /** Of the files of a dropped partition, if they are its table's own. */
    enum Fate {
        KEPT,
        DELETED,
        PURGED
    }

    /** @param records empty unless they were asked for */
    record Added(int count, List<Partition> records) {}

    static TableName tableOf(Partition partition) {
        return Names.table(partition.getCatName(), partition.getDbName(), partition.getTableName());
    }

    ServedPartitions partitionsOf(TableName name) {
        ServedPartitions partitions = ServedPartitions.toChange(records, name);
        TableForm.refuseTransactional(partitions.table());
        if (HiveTables.isView(partitions.table()) || !partitions.table().isSetSd()) {
            throw new NyalaException(ErrorCode.NOT_SUPPORTED, "the partitions of the view " + name + " are not served");
        }
        return partitions;
    }

    Added add(TableName name, List<Partition> given, boolean ifNotExists, boolean needsRecords) throws TException {
        Caller.current().checkMayAlter(name);
        return changes.toPartitions(name, extentOf(given), () -> {
            ServedPartitions partitions = partitionsOf(name);
            Map<List<String>, Partition> fresh = normalised(partitions, given);
            for (Partition existing : partitions.get(List.copyOf(fresh.keySet()))) {
                if (!ifNotExists) {
                    throw new AlreadyExistsException(
                            "%s has the partition %s already".formatted(name, partitions.nameOf(existing.getValues())));
                }
                fresh.remove(ServedPartitions.normal(existing.getValues()));
            }
            fresh.values().forEach(one -> Caller.current().checkPartition(partitions.table(), null, one));
            partitions.stored().add(List.copyOf(fresh.values()), ifNotExists);
            return new Added(fresh.size(), needsRecords ? partitions.get(List.copyOf(fresh.keySet())) : List.of());
        });
    }

    void alter(TableName name, List<Partition> given) throws TException {
        Caller.current().checkMayAlter(name);
        changes.toTable(name, extentOf(given), () -> {
            ServedPartitions partitions = partitionsOf(name);
            Map<List<String>, Partition> wanted = normalised(partitions, given);
            List<Partition> stored = partitions.get(List.copyOf(wanted.keySet()));
            for (Partition partition : stored) {
                Partition replacement = wanted.remove(ServedPartitions.normal(partition.getValues()));
                if (!replacement.getSd().isSetLocation() && partition.isSetSd()) {
                    replacement.getSd().setLocation(partition.getSd().getLocation());
                }
                Caller.current().checkPartition(partitions.table(), partition, replacement);
                partition.setSd(replacement.getSd());
                partition.setParameters(replacement.getParameters());
                partition.setLastAccessTime(replacement.getLastAccessTime());
            }
            if (!wanted.isEmpty()) {
                throw new InvalidOperationException(
                        partitions.missing(wanted.keySet().iterator().next()).getMessage());
            }
            partitions.stored().replace(stored);
        });
    }

    /** Returns what was dropped. */
    List<Partition> drop(TableName name, List<List<String>> named, boolean ifExists, Fate files) throws TException {
        Caller.current().checkMayAlter(name);
        return changes.toPartitions(name, extentOfValues(named.stream()), () -> {
            ServedPartitions partitions = partitionsOf(name);
            List<Partition> found = partitions.get(named);
            Set<List<String>> existing = new LinkedHashSet<>();
            found.forEach(one -> existing.add(ServedPartitions.normal(one.getValues())));
            for (List<String> values : named) {
                if (!ifExists && !existing.contains(values)) {
                    throw partitions.missing(values);
                }
            }
            List<List<Optional<String>>> values =
                    existing.stream().map(PartitionNames::fromStored).toList();
            if (files != Fate.KEPT && HiveTables.ownsFiles(partitions.table())) {
                // This spares a directory in which a partition that stays has files.
                metastore.dropPartitions(
                        name, values.stream().map(PartitionChanges::inDdl).toList(), files == Fate.PURGED);
            } else {
                partitions.stored().drop(values, /* deleteData= */ false, /* purge= */ false);
            }
            return found;
        });
    }

    private static DdlRequest.Partition inDdl(List<Optional<String>> values) {
        return DdlRequest.Partition.newBuilder()
                .addAllValues(TableCodec.encodeValues(values))
                .build();
    }

    /** By their values. One that has no storage descriptor is stored as its table is. */
    private static Map<List<String>, Partition> normalised(ServedPartitions partitions, List<Partition> given)
            throws MetaException {
        Map<List<String>, Partition> byValues = new LinkedHashMap<>();
        TableName name = partitions.name();
        for (Partition partition : given) {
            if (!tableOf(partition).equals(name)) {
                throw new MetaException("a partition of %s is among those of %s".formatted(tableOf(partition), name));
            }
            partition.setCatName(Names.CATALOG);
            partition.setDbName(name.database());
            partition.setTableName(name.table());
            partition.setValues(partitions.checked(partition.getValues()));
            partition.setParameters(requireNonNullElse(partition.getParameters(), new HashMap<>()));
            if (!partition.isSetSd()) {
                partition.setSd(partitions.table().getSd().deepCopy());
                partition.getSd().unsetLocation();
            }
            TableForm.normalise(partition.getSd());
            if (byValues.put(partition.getValues(), partition) != null) {
                throw new MetaException(
                        "Duplicate partitions in the list: " + partitions.nameOf(partition.getValues()));
            }
        }
        return byValues;
    }

    private static TableChange extentOf(List<Partition> partitions) {
        return extentOfValues(partitions.stream().map(one -> required(one.getValues(), "the values of a partition")));
    }

    private static TableChange extentOfValues(Stream<List<String>> partitions) {
        return TableChange.of(partitions
                .map(values -> PartitionNames.fromStored(ServedPartitions.normal(values)))
                .toList());
    }
}
