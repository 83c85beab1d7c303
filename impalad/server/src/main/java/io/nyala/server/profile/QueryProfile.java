package io.nyala.server.profile;

import io.nyala.planner.DistributedPlan;
import io.nyala.proto.PlanProto.NodeProfile;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * What a query has done so far.
 *
 * @param state RUNNING, FINISHED, or the error
 */
public record QueryProfile(
        String queryId, String state, Duration elapsed, DistributedPlan plan, List<HostProfile> hosts) {
    private static final String READ_BYTES = HostProfile.READ_BYTES;
    private static final String LOCAL_READ_BYTES = "LocalReadBytes";
    private static final String INDENT = "  ";
    private static final int MAX_WARNINGS = 20;

    /** One line for each plan node. */
    public List<String> summary() {
        return new ExecSummary(plan, hosts).lines();
    }

    /** Each warning of a plan node once, with one of the files that the hosts name for it, if they do. */
    public List<String> warnings() {
        record Key(int nodeId, String message) {}
        Map<Key, String> files = new LinkedHashMap<>();
        for (HostProfile host : hosts) {
            for (NodeProfile node : host.report().getNodesList()) {
                node.getWarningsList()
                        .forEach(warning ->
                                files.putIfAbsent(new Key(node.getNodeId(), warning.getMessage()), warning.getFile()));
            }
        }
        List<String> all = files.entrySet().stream()
                .map(warning -> warning.getKey().message()
                        + (warning.getValue().isEmpty() ? "" : " (as in " + warning.getValue() + ")"))
                .distinct()
                .toList();
        return all.size() <= MAX_WARNINGS
                ? all
                : Stream.concat(all.stream().limit(MAX_WARNINGS), Stream.of("further warnings are left out"))
                        .toList();
    }

    /** The totals and warnings, the plan, the summary, and then every counter of every host. */
    public List<String> lines() {
        List<String> totals = new ArrayList<>();
        totals.add("State: " + state);
        totals.add("Elapsed: " + Units.time(elapsed.toNanos()));
        totals.add("Hosts: " + hosts.size());
        totals.addAll(reading("Total", hosts));
        warnings().forEach(warning -> totals.add("Warning: " + warning));

        List<String> lines = new ArrayList<>(section(title(queryId), totals));
        lines.addAll(section("Plan", plan.explain(1)));
        lines.addAll(section("Summary", summary()));
        hosts.forEach(host -> lines.addAll(section("Host " + host.host(), hostLines(host))));
        return lines;
    }

    private List<String> hostLines(HostProfile host) {
        List<String> lines = new ArrayList<>();
        lines.add(Units.counter("HostPeakMemoryBytes", host.report().getPeakMemory()));
        lines.addAll(reading("Host", List.of(host)));
        host.report().getNodesList().stream()
                .sorted(Comparator.comparingInt(NodeProfile::getNodeId))
                .forEach(node -> lines.addAll(section(ExecSummary.title(plan, node.getNodeId()), nodeLines(node))));
        return lines;
    }

    private static List<String> nodeLines(NodeProfile node) {
        List<String> lines = new ArrayList<>();
        lines.add(Units.counter("OutputRows", node.getOutputRows()));
        lines.add(Units.counter("BusyNanos", node.getBusyNanos()));
        lines.add(Units.counter("PeakMemoryBytes", node.getPeakMemory()));
        new TreeMap<>(node.getCountersMap()).forEach((name, value) -> lines.add(Units.counter(name, value)));
        return lines;
    }

    private static List<String> reading(String scope, List<HostProfile> readers) {
        long read = readers.stream().mapToLong(host -> host.total(READ_BYTES)).sum();
        long local =
                readers.stream().mapToLong(host -> host.total(LOCAL_READ_BYTES)).sum();
        return read == 0
                ? List.of()
                : List.of(
                        Units.counter(scope + READ_BYTES, read),
                        Units.counter(scope + LOCAL_READ_BYTES, local),
                        scope + "ReadLocally: " + Units.percent(local, read));
    }

    private static List<String> section(String title, List<String> body) {
        return Stream.concat(Stream.of(title), body.stream().map(line -> INDENT + line))
                .toList();
    }

    public static String title(String queryId) {
        return "Execution of " + queryId;
    }
}
