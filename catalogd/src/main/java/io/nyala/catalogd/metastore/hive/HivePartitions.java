package io.nyala.catalogd.metastore.hive;

import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.table.PartitionNames;
import io.nyala.metadata.table.TableName;
import io.nyala.metadata.wire.TableCodec;
import io.nyala.proto.CatalogProto.DdlRequest.Partition;
import java.util.List;
import java.util.Map;
import java.util.stream.Gatherers;
import org.apache.hadoop.hive.metastore.api.AddPartitionsRequest;
import org.apache.hadoop.hive.metastore.api.AlreadyExistsException;
import org.apache.hadoop.hive.metastore.api.DropPartitionsRequest;
import org.apache.hadoop.hive.metastore.api.EnvironmentContext;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.RequestPartsSpec;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.thrift.TException;

/** Adds and drops the partitions of one table of a Hive Metastore. */
@SuppressWarnings("NullAway") // Thrift marks every getter as nullable, even those of fields that are always set.
record HivePartitions(ThriftPool pool, TableName name, Table table) {
    void add(List<Partition> partitions, boolean ifNotExists) {
        // One call is one transaction, so only what may be left half done is cut up.
        for (List<Partition> some : ifNotExists ? inCalls(partitions) : List.of(partitions)) {
            AddPartitionsRequest request = new AddPartitionsRequest(
                    name.database(),
                    name.table(),
                    some.stream().map(one -> HiveTables.define(table, one)).toList(),
                    ifNotExists);
            request.setNeedResult(false);
            try {
                pool.write(client -> client.add_partitions_req(request));
            } catch (AlreadyExistsException _) {
                throw new NyalaException(ErrorCode.ALREADY_EXISTS, name + " has such a partition already");
            } catch (TException e) {
                throw pool.translate("add partitions to " + name, e);
            }
        }
    }

    void drop(List<Partition> partitions, boolean purge) {
        List<String> columns =
                table.getPartitionKeys().stream().map(FieldSchema::getName).toList();
        for (List<Partition> some : inCalls(partitions)) {
            List<String> names = some.stream()
                    .map(one -> PartitionNames.of(columns, TableCodec.decodeValues(one.getValuesList())))
                    .toList();
            DropPartitionsRequest request =
                    new DropPartitionsRequest(name.database(), name.table(), RequestPartsSpec.names(names));
            request.setDeleteData(HiveTables.ownsFiles(table));
            request.setIfExists(true);
            request.setNeedResult(false);
            request.setEnvironmentContext(new EnvironmentContext(Map.of("ifPurge", purge ? "TRUE" : "FALSE")));
            try {
                pool.write(client -> client.drop_partitions_req(request));
            } catch (TException e) {
                throw pool.translate("drop partitions of " + name, e);
            }
        }
    }

    private static List<List<Partition>> inCalls(List<Partition> partitions) {
        return partitions.stream()
                .gather(Gatherers.windowFixed(HiveMetastore.PARTITIONS_PER_CALL))
                .toList();
    }
}
