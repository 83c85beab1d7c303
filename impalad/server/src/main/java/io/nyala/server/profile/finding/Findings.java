package io.nyala.server.profile.finding;

import io.nyala.server.profile.Finding;
import io.nyala.server.profile.NodeReport;
import io.nyala.server.profile.QueryReport;
import io.nyala.server.profile.Units;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** All rules, in the order in which their findings are shown. */
public final class Findings {
    /** Of one rule. A wide plan may show the same fault at many nodes. */
    private static final int MAX_FINDINGS = 5;

    interface Rule {
        /** The worst first. */
        Stream<Finding> check(QueryReport report);
    }

    private static final List<Rule> RULES = List.of(
            Queued::check,
            SlowPlanning::check,
            BadEstimate::check,
            ExplodingJoin::check,
            Skew::check,
            Spilling::check,
            SmallFiles::check,
            RemoteReads::check,
            SlowClient::check);

    private Findings() {}

    public static List<Finding> of(QueryReport report) {
        return RULES.stream()
                .flatMap(rule -> rule.check(report).limit(MAX_FINDINGS))
                .toList();
    }

    static Stream<NodeReport> mostFirst(QueryReport report, ToLongFunction<NodeReport> figure) {
        return report.nodes().stream().sorted(Comparator.comparingLong(figure).reversed());
    }

    /** The observation is a sentence but for its subject, which is the node. */
    static Finding at(NodeReport node, Finding.Kind kind, String observation, String advice) {
        String subject = node.title() + (node.detail().isEmpty() ? "" : " [" + node.detail() + "]");
        return new Finding(kind, OptionalInt.of(node.id()), subject + " " + observation, advice);
    }

    /** Whether a time is at least a second, and at least that share of the statement's. */
    static boolean matters(Duration time, double share, QueryReport report) {
        return time.toSeconds() >= 1
                && (double) time.toNanos()
                        >= share * (double) report.status().elapsed().toNanos();
    }

    /** As in "2.00s of its 3.00s". */
    static String partOf(Duration time, QueryReport report) {
        return Units.time(time) + " of its " + Units.time(report.status().elapsed());
    }
}
