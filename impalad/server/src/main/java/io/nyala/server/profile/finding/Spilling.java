package io.nyala.server.profile.finding;

import io.nyala.server.profile.Counters;
import io.nyala.server.profile.Finding;
import io.nyala.server.profile.NodeReport;
import io.nyala.server.profile.QueryReport;
import io.nyala.server.profile.Units;
import io.nyala.server.session.Options;
import io.nyala.server.session.QueryOptions;
import java.util.stream.Stream;

/** An operator's rows did not fit in memory, and went to the scratch disks. */
final class Spilling {
    private static final long MIN_BYTES = 1 << 20;

    private Spilling() {}

    static Stream<Finding> check(QueryReport report) {
        return Findings.mostFirst(report, Spilling::spilled)
                .filter(node -> spilled(node) >= MIN_BYTES)
                .map(node -> Findings.at(
                        node,
                        Finding.Kind.SPILLING,
                        "wrote %s to the scratch disks, with up to %s of memory on a host."
                                .formatted(Units.bytes(spilled(node)), Units.bytes(node.peakMemory())),
                        advice(report, node)));
    }

    private static long spilled(NodeReport node) {
        return node.counter(Counters.SPILLED_BYTES);
    }

    private static String advice(QueryReport report, NodeReport node) {
        QueryOptions options = report.status().submission().options();
        if (options.get(Options.FORCE_SPILLING)) {
            return "Unset FORCE_SPILLING.";
        }
        long limit = options.get(Options.MEM_LIMIT);
        String more = limit > 0
                ? "Raise MEM_LIMIT, which is " + Units.bytes(limit)
                : "Give the pool or the executors more memory, or run fewer queries at once";
        boolean holdsBroadcast = node.is(NodeReport.Trait.JOIN)
                && report.plan().orElseThrow().inputsOf(node).getLast().isBroadcast();
        return more
                + (holdsBroadcast
                        ? ". Each host holds all of the right side: with the hint /* +SHUFFLE */ after JOIN it holds only its share."
                        : ". Fewer columns and earlier filters need less.");
    }
}
