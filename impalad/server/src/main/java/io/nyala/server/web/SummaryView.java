package io.nyala.server.web;

import io.nyala.daemon.web.view.Block;
import io.nyala.daemon.web.view.Cell;
import io.nyala.daemon.web.view.Html;
import io.nyala.daemon.web.view.Table;
import io.nyala.daemon.web.view.View;
import io.nyala.server.profile.ExecSummary;
import io.nyala.server.profile.NodeReport;
import io.nyala.server.profile.PlanReport;
import io.nyala.server.profile.QueryReport;
import io.nyala.server.profile.QueryStatus;
import java.time.Duration;

/** A row for each operator, indented as in the shell's summary. */
final class SummaryView {
    private static final int MAX_INDENT = 12;

    private SummaryView() {}

    static void addTo(View view, QueryReport report) {
        view.field("summary", String.join("\n", ExecSummary.lines(report)))
                .add(report.plan()
                        .<Block>map(plan -> table(report.status(), plan))
                        .orElseGet(() -> QueryPage.noPlan(report)))
                .add(new Findings(report));
    }

    private static Table<NodeReport> table(QueryStatus query, PlanReport plan) {
        long total = PlanView.totalNanos(plan);
        return new Table<>("operators", plan.nodes())
                .column(
                        "label",
                        "Operator",
                        node -> Cell.text(node.title())
                                .drawn(() -> Html.group()
                                        .add(Html.tag("code", "indent")
                                                .add("│ ".repeat(Math.min(node.depth(), MAX_INDENT))))
                                        .add(Html.link(PlanView.linkTo(query, node.id()))
                                                .add(node.title()))))
                .column("time_share", "Share of time", node -> PlanView.share(node, total))
                .column("total_time_ms", "Time", node -> Cell.duration(Duration.ofNanos(node.totalNanos())))
                .column("max_time_ms", "Slowest host", node -> Cell.duration(Duration.ofNanos(node.maxNanos())))
                .column("rows", "Rows", node -> Cell.number(node.rows()))
                .column("estimated_rows", "Estimated", node -> Cell.number(node.estimatedRows()))
                .column("peak_mem", "Peak memory", node -> Cell.bytes(node.peakMemory()))
                .column("hosts", "Hosts", node -> Cell.number(node.instances().size()))
                .column("detail", "Detail", node -> Cell.prose(node.detail()))
                .pagedBy(500);
    }
}
