package io.nyala.server.hs2;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import io.nyala.server.profile.NodeReport;
import io.nyala.server.profile.PlanReport;
import io.nyala.server.profile.QueryStatus;
import io.nyala.server.profile.Units;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.hive.service.rpc.thrift.TJobExecutionStatus;
import org.apache.hive.service.rpc.thrift.TProgressUpdateResp;

/** Progress as Hive reports it: a table with a row for each fragment, and a bar for the bytes that are scanned. */
final class ProgressUpdates {
    /** beeline's format has exactly nine columns, as wide as Hive's names for them. */
    private static final List<String> HEADER =
            List.of("FRAGMENT", "ROWS", "STATUS", "HOSTS", "COMPLETED", "RUNNING", "", "", "");

    private ProgressUpdates() {}

    static TProgressUpdateResp of(QueryStatus status, Optional<PlanReport> plan) {
        boolean isComplete =
                status.state() == QueryStatus.State.FETCHING || status.state().hasEnded();
        boolean hasSucceeded = isComplete && status.failure().isEmpty();
        return new TProgressUpdateResp(
                HEADER,
                plan.map(ProgressUpdates::rows).orElse(List.of()),
                hasSucceeded ? 1 : status.progress().fraction(),
                isComplete ? TJobExecutionStatus.COMPLETE : TJobExecutionStatus.IN_PROGRESS,
                status.state().name(),
                status.submission().start().toEpochMilli());
    }

    private static List<List<String>> rows(PlanReport plan) {
        SortedMap<Integer, List<PlanReport.FragmentRun>> runs =
                plan.fragments().stream().collect(groupingBy(PlanReport.FragmentRun::fragment, TreeMap::new, toList()));
        List<List<String>> rows = new ArrayList<>();
        runs.forEach((fragment, instances) -> {
            long ended = instances.stream().filter(run -> run.end().isPresent()).count();
            long produced = plan.nodes().stream()
                    .filter(node -> node.fragment() == fragment)
                    .findFirst()
                    .map(NodeReport::rows)
                    .orElse(0L);
            rows.add(List.of(
                    String.format(Locale.ROOT, "F%02d", fragment),
                    Units.count(produced),
                    ended == instances.size() ? "SUCCEEDED" : "RUNNING",
                    Integer.toString(instances.size()),
                    Long.toString(ended),
                    Long.toString(instances.size() - ended),
                    "",
                    "",
                    ""));
        });
        return rows;
    }
}
