package io.nyala.catalogd.endpoint;

import static io.nyala.catalogd.endpoint.Requests.request;

import io.nyala.metadata.table.TableName;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.metastore.api.AddPartitionsRequest;
import org.apache.hadoop.hive.metastore.api.AddPartitionsResult;
import org.apache.hadoop.hive.metastore.api.AlterPartitionsRequest;
import org.apache.hadoop.hive.metastore.api.AlterPartitionsResponse;
import org.apache.hadoop.hive.metastore.api.AppendPartitionsRequest;
import org.apache.hadoop.hive.metastore.api.DropPartitionRequest;
import org.apache.hadoop.hive.metastore.api.DropPartitionsRequest;
import org.apache.hadoop.hive.metastore.api.DropPartitionsResult;
import org.apache.hadoop.hive.metastore.api.EnvironmentContext;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.add_partition_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.add_partitions_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.add_partitions_req_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.alter_partition_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.alter_partitions_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.alter_partitions_req_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.append_partition_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.append_partition_by_name_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.append_partition_req_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.drop_partition_by_name_with_environment_context_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.drop_partition_req_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.drop_partition_with_environment_context_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.drop_partitions_req_args;
import org.apache.thrift.TException;
import org.jspecify.annotations.Nullable;

/** The calls that add, change and drop partitions. */
@SuppressWarnings("NullAway") // Thrift marks every getter as nullable, even those of fields that are always set.
record PartitionChangeCalls(PartitionChanges changes) {
    void addTo(Calls calls) {
        addAdditions(calls);
        addAppends(calls);
        addAlterations(calls);
        addDrops(calls);
    }

    private void addAdditions(Calls calls) {
        calls.answer(
                add_partition_args.class,
                given -> addOne(request(given.getNew_part())),
                "add_partition_with_environment_context");
        calls.answer(add_partitions_args.class, given -> {
            List<Partition> partitions = request(given.getNew_parts());
            return partitions.isEmpty()
                    ? 0
                    : changes.add(PartitionChanges.tableOf(partitions.getFirst()), partitions, false, false)
                            .count();
        });
        calls.answer(add_partitions_req_args.class, given -> {
            AddPartitionsRequest request = request(given.getRequest());
            PartitionChanges.Added added = changes.add(
                    Names.table(request.getCatName(), request.getDbName(), request.getTblName()),
                    withColumns(request.getParts(), request.getPartitionColSchema()),
                    request.isIfNotExists(),
                    request.isNeedResult());
            AddPartitionsResult result = new AddPartitionsResult();
            if (request.isNeedResult()) {
                result.setPartitions(added.records());
                // A client that has sent the columns only once takes them from here.
                result.setPartitionColSchema(request.getPartitionColSchema());
            }
            return result;
        });
    }

    /** @param common what a client sends in place of each partition's columns */
    private static List<Partition> withColumns(List<Partition> partitions, @Nullable List<FieldSchema> common) {
        if (common != null) {
            partitions.stream()
                    .filter(one -> one.isSetSd() && one.getSd().getColsSize() == 0)
                    .forEach(one -> one.getSd().setCols(common));
        }
        return partitions;
    }

    private Partition addOne(Partition partition) throws TException {
        return changes
                .add(
                        PartitionChanges.tableOf(partition),
                        List.of(partition),
                        /* ifNotExists= */ false,
                        /* needsRecords= */ true)
                .records()
                .stream()
                .findFirst()
                .orElseThrow(() -> new MetaException("another client has dropped the new partition"));
    }

    private void addAppends(Calls calls) {
        calls.answer(
                append_partition_args.class,
                given -> append(Names.table(given.getDb_name(), given.getTbl_name()), null, given.getPart_vals()),
                "append_partition_with_environment_context");
        calls.answer(
                append_partition_by_name_args.class,
                given -> append(Names.table(given.getDb_name(), given.getTbl_name()), given.getPart_name(), null),
                "append_partition_by_name_with_environment_context");
        calls.answer(append_partition_req_args.class, given -> {
            AppendPartitionsRequest request = request(given.getAppendPartitionsReq());
            TableName table = Names.table(request.getCatalogName(), request.getDbName(), request.getTableName());
            return append(table, request.getName(), request.getPartVals());
        });
    }

    private Partition append(TableName table, @Nullable String name, @Nullable List<String> values) throws TException {
        Partition partition = new Partition();
        partition.setDbName(table.database());
        partition.setTableName(table.table());
        partition.setValues(changes.partitionsOf(table).identify(name, values));
        return addOne(partition);
    }

    private void addAlterations(Calls calls) {
        calls.perform(
                alter_partition_args.class,
                given -> changes.alter(
                        Names.table(given.getDb_name(), given.getTbl_name()), List.of(request(given.getNew_part()))),
                "alter_partition_with_environment_context");
        calls.perform(
                alter_partitions_args.class,
                given -> changes.alter(
                        Names.table(given.getDb_name(), given.getTbl_name()), request(given.getNew_parts())),
                "alter_partitions_with_environment_context");
        calls.answer(alter_partitions_req_args.class, given -> {
            AlterPartitionsRequest request = request(given.getReq());
            changes.alter(
                    Names.table(request.getCatName(), request.getDbName(), request.getTableName()),
                    withColumns(request.getPartitions(), request.getPartitionColSchema()));
            return new AlterPartitionsResponse();
        });
    }

    private void addDrops(Calls calls) {
        calls.answer(
                drop_partition_with_environment_context_args.class,
                given -> dropOne(
                        Names.table(given.getDb_name(), given.getTbl_name()),
                        null,
                        given.getPart_vals(),
                        filesOf(given.isDeleteData(), given.getEnvironment_context())),
                "drop_partition");
        calls.answer(
                drop_partition_by_name_with_environment_context_args.class,
                given -> dropOne(
                        Names.table(given.getDb_name(), given.getTbl_name()),
                        given.getPart_name(),
                        null,
                        filesOf(given.isDeleteData(), given.getEnvironment_context())),
                "drop_partition_by_name");
        calls.answer(drop_partition_req_args.class, given -> {
            DropPartitionRequest request = request(given.getDropPartitionReq());
            return dropOne(
                    Names.table(request.getCatName(), request.getDbName(), request.getTblName()),
                    request.getPartName(),
                    request.getPartVals(),
                    filesOf(request.isDeleteData(), request.getEnvironmentContext()));
        });
        calls.answer(drop_partitions_req_args.class, given -> drop(request(given.getReq())));
    }

    private static PartitionChanges.Fate filesOf(boolean deleteData, @Nullable EnvironmentContext context) {
        if (!deleteData) {
            return PartitionChanges.Fate.KEPT;
        }
        return Requests.purges(context) ? PartitionChanges.Fate.PURGED : PartitionChanges.Fate.DELETED;
    }

    private boolean dropOne(
            TableName table, @Nullable String name, @Nullable List<String> values, PartitionChanges.Fate files)
            throws TException {
        List<String> identified = changes.partitionsOf(table).identify(name, values);
        return !changes.drop(table, List.of(identified), /* ifExists= */ false, files)
                .isEmpty();
    }

    private DropPartitionsResult drop(DropPartitionsRequest request) throws TException {
        if (!request.getParts().isSetNames()) {
            throw new MetaException("dropping partitions by Hive's expressions is not served by Nyala's catalogd");
        }
        TableName table = Names.table(request.getCatName(), request.getDbName(), request.getTblName());
        ServedPartitions partitions = changes.partitionsOf(table);
        List<List<String>> named = new ArrayList<>();
        for (String name : request.getParts().getNames()) {
            if (!request.isIfExists() || partitions.valuesOf(name).isPresent()) {
                named.add(partitions.identify(name, null));
            }
        }
        List<Partition> dropped = changes.drop(
                table, named, request.isIfExists(), filesOf(request.isDeleteData(), request.getEnvironmentContext()));
        DropPartitionsResult result = new DropPartitionsResult();
        result.setPartitions(request.isNeedResult() ? dropped : null);
        return result;
    }
}
