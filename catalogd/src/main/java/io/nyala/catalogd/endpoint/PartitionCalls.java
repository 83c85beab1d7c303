package io.nyala.catalogd.endpoint;

import static io.nyala.catalogd.endpoint.Requests.request;
import static io.nyala.catalogd.endpoint.Requests.required;

import io.nyala.catalogd.metastore.hive.Records;
import io.nyala.metadata.table.TableName;
import java.util.List;
import org.apache.hadoop.hive.metastore.api.GetPartitionNamesPsRequest;
import org.apache.hadoop.hive.metastore.api.GetPartitionNamesPsResponse;
import org.apache.hadoop.hive.metastore.api.GetPartitionRequest;
import org.apache.hadoop.hive.metastore.api.GetPartitionResponse;
import org.apache.hadoop.hive.metastore.api.GetPartitionsByFilterRequest;
import org.apache.hadoop.hive.metastore.api.GetPartitionsByNamesRequest;
import org.apache.hadoop.hive.metastore.api.GetPartitionsByNamesResult;
import org.apache.hadoop.hive.metastore.api.GetPartitionsPsWithAuthRequest;
import org.apache.hadoop.hive.metastore.api.GetPartitionsPsWithAuthResponse;
import org.apache.hadoop.hive.metastore.api.NoSuchObjectException;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.PartitionsRequest;
import org.apache.hadoop.hive.metastore.api.PartitionsResponse;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.fetch_partition_names_req_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_num_partitions_by_filter_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_partition_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_partition_by_name_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_partition_names_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_partition_names_ps_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_partition_names_ps_req_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_partition_req_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_partitions_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_partitions_by_filter_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_partitions_by_filter_req_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_partitions_by_names_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_partitions_by_names_req_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_partitions_ps_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_partitions_ps_with_auth_req_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_partitions_req_args;
import org.jspecify.annotations.Nullable;

/** The calls that read partitions. The forms "with auth" give no privileges, since none are kept. */
@SuppressWarnings("NullAway") // Thrift marks every getter as nullable, even those of fields that are always set.
record PartitionCalls(Records records) {
    void addTo(Calls calls) {
        addSingle(calls);
        addNamed(calls);
        addListings(calls);
        addNames(calls);
        addFiltered(calls);
    }

    private void addSingle(Calls calls) {
        calls.answer(
                get_partition_args.class,
                given -> one(Names.table(given.getDb_name(), given.getTbl_name()), null, given.getPart_vals()),
                "get_partition_with_auth");
        calls.answer(
                get_partition_by_name_args.class,
                given -> one(Names.table(given.getDb_name(), given.getTbl_name()), given.getPart_name(), null));
        calls.answer(get_partition_req_args.class, given -> {
            GetPartitionRequest request = request(given.getReq());
            TableName table = Names.table(request.getCatName(), request.getDbName(), request.getTblName());
            return new GetPartitionResponse(one(table, null, request.getPartVals()));
        });
    }

    private Partition one(TableName table, @Nullable String name, @Nullable List<String> values)
            throws NoSuchObjectException {
        ServedPartitions partitions = ServedPartitions.toRead(records, table);
        return partitions.getOne(partitions.identify(name, values));
    }

    private void addNamed(Calls calls) {
        calls.answer(
                get_partitions_by_names_args.class,
                given -> named(Names.table(given.getDb_name(), given.getTbl_name()), given.getNames()));
        calls.answer(get_partitions_by_names_req_args.class, given -> {
            GetPartitionsByNamesRequest request = request(given.getReq());
            return new GetPartitionsByNamesResult(
                    named(Names.table(request.getDb_name(), request.getTbl_name()), request.getNames()));
        });
    }

    private List<Partition> named(TableName table, @Nullable List<String> names) {
        ServedPartitions partitions = ServedPartitions.toRead(records, table);
        return partitions.get(required(names, "the names of partitions").stream()
                .flatMap(name -> partitions.valuesOf(name).stream())
                .toList());
    }

    private void addListings(Calls calls) {
        calls.answer(
                get_partitions_args.class,
                given -> list(Names.table(given.getDb_name(), given.getTbl_name()), null, given.getMax_parts()),
                "get_partitions_with_auth");
        calls.answer(get_partitions_req_args.class, given -> {
            PartitionsRequest request = request(given.getReq());
            TableName table = Names.table(request.getCatName(), request.getDbName(), request.getTblName());
            return new PartitionsResponse(list(table, null, request.getMaxParts()));
        });
        calls.answer(
                get_partitions_ps_args.class,
                given -> list(
                        Names.table(given.getDb_name(), given.getTbl_name()),
                        given.getPart_vals(),
                        given.getMax_parts()),
                "get_partitions_ps_with_auth");
        calls.answer(get_partitions_ps_with_auth_req_args.class, given -> {
            GetPartitionsPsWithAuthRequest request = request(given.getReq());
            TableName table = Names.table(request.getCatName(), request.getDbName(), request.getTblName());
            return new GetPartitionsPsWithAuthResponse(
                    request.isSetPartNames() && request.getPartValsSize() == 0
                            ? named(table, request.getPartNames())
                            : list(table, request.getPartVals(), request.getMaxParts()));
        });
    }

    private List<Partition> list(TableName table, @Nullable List<String> firstValues, int limit) {
        ServedPartitions partitions = ServedPartitions.toRead(records, table);
        return partitions.get(partitions.select(partitions.startingWith(firstValues), limit));
    }

    private void addNames(Calls calls) {
        calls.answer(
                get_partition_names_args.class,
                given -> names(Names.table(given.getDb_name(), given.getTbl_name()), null, given.getMax_parts()));
        calls.answer(fetch_partition_names_req_args.class, given -> {
            PartitionsRequest request = request(given.getPartitionReq());
            TableName table = Names.table(request.getCatName(), request.getDbName(), request.getTblName());
            return names(table, null, request.getMaxParts());
        });
        calls.answer(
                get_partition_names_ps_args.class,
                given -> names(
                        Names.table(given.getDb_name(), given.getTbl_name()),
                        given.getPart_vals(),
                        given.getMax_parts()));
        calls.answer(get_partition_names_ps_req_args.class, given -> {
            GetPartitionNamesPsRequest request = request(given.getReq());
            TableName table = Names.table(request.getCatName(), request.getDbName(), request.getTblName());
            return new GetPartitionNamesPsResponse(names(table, request.getPartValues(), request.getMaxParts()));
        });
    }

    private List<String> names(TableName table, @Nullable List<String> firstValues, int limit) {
        ServedPartitions partitions = ServedPartitions.toRead(records, table);
        return partitions.select(partitions.startingWith(firstValues), limit).stream()
                .map(partitions::nameOf)
                .toList();
    }

    private void addFiltered(Calls calls) {
        calls.answer(
                get_partitions_by_filter_args.class,
                given -> filtered(
                        Names.table(given.getDb_name(), given.getTbl_name()), given.getFilter(), given.getMax_parts()));
        calls.answer(get_partitions_by_filter_req_args.class, given -> {
            GetPartitionsByFilterRequest request = request(given.getReq());
            TableName table = Names.table(request.getCatName(), request.getDbName(), request.getTblName());
            return filtered(table, request.getFilter(), request.getMaxParts());
        });
        calls.answer(get_num_partitions_by_filter_args.class, given -> {
            ServedPartitions partitions =
                    ServedPartitions.toRead(records, Names.table(given.getDb_name(), given.getTbl_name()));
            return partitions.select(partitions.passing(given.getFilter()), -1).size();
        });
    }

    private List<Partition> filtered(TableName table, @Nullable String filter, int limit) {
        ServedPartitions partitions = ServedPartitions.toRead(records, table);
        return partitions.get(partitions.select(partitions.passing(filter), limit));
    }
}
