package io.nyala.server.profile;

import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The profile for people: the statement, the findings, the timeline, the plan, and every counter of every host. */
public final class ProfileText {
    private static final String INDENT = "  ";

    private final QueryReport report;
    private final QueryStatus status;
    private final List<String> lines = new ArrayList<>();

    private ProfileText(QueryReport report) {
        this.report = report;
        status = report.status();
    }

    public static List<String> lines(QueryReport report) {
        return new ProfileText(report).write();
    }

    private List<String> write() {
        section("Execution of " + status.id(), totals());
        section("Statement", status.submission().sql().lines().toList());
        section("Findings", findings(report));
        section("Timeline", timeline());
        status.admission().ifPresent(admission -> section("Admission", admission(admission)));
        section("Plan", report.plan().map(PlanReport::explain).orElse(List.of()));
        section("Summary", ExecSummary.lines(report));
        report.plan().ifPresent(plan -> plan.hosts().forEach(host -> section("Host " + host.host(), host(plan, host))));
        return lines;
    }

    private List<String> totals() {
        Submission asked = status.submission();
        List<String> totals = new ArrayList<>();
        totals.add("State: " + status.state());
        status.failure().ifPresent(failure -> totals.add("Error: " + failure.message()));
        totals.add("Type: " + status.type());
        totals.add("User: " + asked.user()
                + asked.impersonator().map(proxy -> ", through " + proxy).orElse(""));
        totals.add("Session: " + asked.session() + (asked.address().isEmpty() ? "" : ", from " + asked.address()));
        totals.add("Database: " + asked.database());
        asked.changedOptions().forEach((name, value) -> totals.add("Option: " + name + "=" + value));
        totals.add("Start: " + asked.start().truncatedTo(ChronoUnit.MILLIS));
        totals.add("Elapsed: " + Units.time(status.elapsed()));
        if (status.progress().total() > 0) {
            totals.add("Progress: "
                    + Units.percent(status.progress().done(), status.progress().total()));
        }
        totals.add("Rows fetched: " + status.rowsFetched());
        // Impala's clients look for these two names.
        status.written().ifPresent(written -> {
            totals.add("NumModifiedRows: " + written.rows());
            totals.add("NumRowErrors: " + written.refused());
        });
        report.plan().ifPresent(plan -> totals.add("Hosts: " + plan.hosts().size()));
        totals.addAll(reading(
                "Total",
                report.nodes().stream()
                        .flatMap(node -> node.instances().stream())
                        .toList()));
        report.warnings().forEach(warning -> totals.add("Warning: " + warning));
        return totals;
    }

    static List<String> findings(QueryReport report) {
        return report.findings().stream()
                .flatMap(finding ->
                        Stream.of(finding.kind().label() + ": " + finding.observation(), INDENT + finding.advice()))
                .toList();
    }

    private List<String> timeline() {
        List<String> events = new ArrayList<>();
        report.phases()
                .forEach(phase -> events.add("%s: %s, from %s"
                        .formatted(phase.kind().label(), Units.time(phase.length()), Units.time(phase.start()))));
        if (report.clientWait().isPositive()) {
            events.add("Waiting for the client, in all: " + Units.time(report.clientWait()));
        }
        report.retries().forEach(retry -> events.add("Retried at " + Units.time(retry.at()) + ": " + retry.reason()));
        return events;
    }

    private List<String> admission(QueryStatus.Admission admission) {
        List<String> facts = new ArrayList<>(List.of("Pool: " + admission.pool()));
        if (!admission.group().isEmpty()) {
            facts.add("Executor group: " + admission.group());
            facts.add("Memory admitted on each host: " + Units.bytes(admission.hostMemory()));
        }
        if (!admission.obstacle().isEmpty()) {
            facts.add("%s for %d ms: %s"
                    .formatted(
                            status.state() == QueryStatus.State.QUEUED ? "Queued" : "Was queued",
                            admission.waited().toMillis(),
                            admission.obstacle()));
        }
        return facts;
    }

    private static List<String> host(PlanReport plan, PlanReport.HostReport host) {
        Map<Integer, NodeReport.Instance> instances = new TreeMap<>();
        plan.nodes()
                .forEach(node -> node.instances().stream()
                        .filter(instance -> instance.host().equals(host.host()))
                        .forEach(instance -> instances.put(node.id(), instance)));
        List<String> facts = new ArrayList<>();
        facts.add(Units.counter("HostPeakMemoryBytes", host.peakMemory()));
        facts.addAll(reading("Host", List.copyOf(instances.values())));
        plan.fragments().stream()
                .filter(run -> run.host().equals(host.host()))
                .forEach(run -> facts.add(String.format(
                        Locale.ROOT,
                        "Fragment F%02d: from %s%s",
                        run.fragment(),
                        Units.time(run.start()),
                        run.end().map(end -> " to " + Units.time(end)).orElse(""))));
        instances.forEach((id, instance) -> {
            facts.add(plan.node(id).title());
            facts.add(INDENT + Units.counter("OutputRows", instance.rows()));
            facts.add(INDENT + Units.counter("BusyNanos", instance.busyNanos()));
            facts.add(INDENT + Units.counter("PeakMemoryBytes", instance.peakMemory()));
            instance.counters().forEach((name, value) -> facts.add(INDENT + Units.counter(name, value)));
        });
        return facts;
    }

    private static List<String> reading(String scope, List<NodeReport.Instance> readers) {
        long read = readers.stream()
                .mapToLong(reader -> reader.counter(Counters.READ_BYTES))
                .sum();
        long local = readers.stream()
                .mapToLong(reader -> reader.counter(Counters.LOCAL_READ_BYTES))
                .sum();
        return read == 0
                ? List.of()
                : List.of(
                        Units.counter(scope + Counters.READ_BYTES, read),
                        Units.counter(scope + Counters.LOCAL_READ_BYTES, local),
                        scope + "ReadLocally: " + Units.percent(local, read));
    }

    /** A break in a user's text is indented too, so that it cannot pass for the title of a section. */
    private void section(String title, List<String> body) {
        if (!body.isEmpty()) {
            lines.add(title);
            body.forEach(text -> Stream.of(text.split("\\R", -1)).forEach(line -> lines.add(INDENT + line)));
        }
    }
}
