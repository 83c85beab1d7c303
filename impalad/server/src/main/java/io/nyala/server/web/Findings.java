package io.nyala.server.web;

import io.nyala.daemon.web.view.Block;
import io.nyala.daemon.web.view.Html;
import io.nyala.daemon.web.view.Link;
import io.nyala.daemon.web.view.Table;
import io.nyala.server.profile.Finding;
import io.nyala.server.profile.QueryReport;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What stands out in a query's profile, each with what to do about it. */
record Findings(QueryReport report) implements Block {
    @Override
    public Html draw(Link here) {
        return report.findings().isEmpty()
                ? Html.group()
                : Html.tag("div", "findings").addEach(report.findings(), this::card);
    }

    Html card(Finding finding) {
        Html title = Html.tag("h3").add(finding.kind().label());
        report.plan()
                .ifPresent(plan -> finding.node()
                        .ifPresent(id -> title.add(" at ")
                                .add(Html.link(PlanView.linkTo(report.status(), id))
                                        .add(plan.node(id).title()))));
        return Html.tag("div", "notice warning finding")
                .add(
                        title,
                        Html.tag("p").add(finding.observation()),
                        Html.tag("p", "muted").add(finding.advice()));
    }

    @Override
    public void describe(Map<String, @Nullable Object> json, Link here) {
        new Table<>("findings", report.findings())
                .field("kind", finding -> finding.kind().name())
                .field(
                        "node_id",
                        finding -> finding.node().isPresent() ? finding.node().getAsInt() : null)
                .field("observation", Finding::observation)
                .field("advice", Finding::advice)
                .describe(json, Link.to(here.path()));
    }
}
