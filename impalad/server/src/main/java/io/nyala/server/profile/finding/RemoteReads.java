package io.nyala.server.profile.finding;

import io.nyala.server.profile.Counters;
import io.nyala.server.profile.Finding;
import io.nyala.server.profile.NodeReport;
import io.nyala.server.profile.QueryReport;
import io.nyala.server.profile.Units;
import java.util.stream.Stream;

/** A scan fetched much of its data over the network: not from a DataNode on its own host, nor from the data cache. */
final class RemoteReads {
    private static final long MIN_BYTES = 16 << 20;
    private static final double MIN_SHARE = 0.25;

    private RemoteReads() {}

    static Stream<Finding> check(QueryReport report) {
        return Findings.mostFirst(report, RemoteReads::remote)
                .filter(node -> remote(node) >= MIN_BYTES
                        && (double) remote(node) >= MIN_SHARE * (double) node.counter(Counters.READ_BYTES))
                .flatMap(node -> node.scanned().filter(scanned -> scanned.store() != NodeReport.Store.SERVER).stream()
                        .map(scanned -> Findings.at(
                                node,
                                Finding.Kind.REMOTE_READS,
                                "read %s of its %s over the network, and %s from the data cache."
                                        .formatted(
                                                Units.bytes(remote(node)),
                                                Units.bytes(node.counter(Counters.READ_BYTES)),
                                                Units.bytes(node.counter(Counters.CACHED_BYTES))),
                                advice(scanned.store()))));
    }

    private static long remote(NodeReport node) {
        return node.counter(Counters.READ_BYTES)
                - node.counter(Counters.LOCAL_READ_BYTES)
                - node.counter(Counters.CACHED_BYTES);
    }

    private static String advice(NodeReport.Store store) {
        return store == NodeReport.Store.OBJECTS
                ? "Give the executors a --data_cache that holds the data in use, so that only the first query fetches it."
                : "Run an executor on each DataNode's host, with that address as its --hostname. If blocks have moved,"
                        + " REFRESH the table. Executors that are apart from HDFS need a --data_cache.";
    }
}
