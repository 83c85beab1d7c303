package io.nyala.server.web;

import io.nyala.daemon.web.view.Block;
import io.nyala.daemon.web.view.Cell;
import io.nyala.daemon.web.view.Facts;
import io.nyala.daemon.web.view.Html;
import io.nyala.daemon.web.view.Link;
import io.nyala.daemon.web.view.Quantities;
import io.nyala.daemon.web.view.View;
import io.nyala.server.profile.Finding;
import io.nyala.server.profile.NodeReport;
import io.nyala.server.profile.PlanReport;
import io.nyala.server.profile.QueryReport;
import io.nyala.server.profile.QueryStatus;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The plan's graph, and beside it the operator of {@code ?node=}, or else where the time went. */
record PlanView(QueryReport report, PlanReport plan) implements Block {
    private static final int BUSIEST_SHOWN = 5;
    private static final String NODE = "node";

    static void addTo(View view, QueryReport report) {
        view.using("plan.js")
                .add(report.plan()
                        .<Block>map(plan -> new PlanView(report, plan))
                        .orElseGet(() -> QueryPage.noPlan(report)));
    }

    static Link linkTo(QueryStatus query, int node) {
        return QueryCells.link("/query_plan", query).with(NODE, node);
    }

    /** At least 1, so that shares of it can be taken. */
    static long totalNanos(PlanReport plan) {
        return Math.max(
                1, plan.nodes().stream().mapToLong(NodeReport::totalNanos).sum());
    }

    @Override
    public Html draw(Link here) {
        Optional<NodeReport> selected = plan.nodes().stream()
                .filter(node -> here.get(NODE).equals(Integer.toString(node.id())))
                .findFirst();
        Html canvas = Html.tag("div", "canvas")
                .set("id", "canvas")
                .set("tabindex", "0")
                .add(new PlanGraph(report, plan).draw(selected));
        Html controls = Html.tag("div", "controls")
                .add(
                        zoom("out", "−", "Zoom out"),
                        zoom("in", "+", "Zoom in"),
                        zoom("fit", "Fit", "Show the whole plan"))
                .add(Html.tag("span", "legend").add("Hot path"))
                .add(Html.tag("span", "note").add("Rows flow upwards. Times are those of all threads together."));
        return Html.tag("div", "plan")
                .set("data-key", "plan")
                .add(Html.tag("div", "card graph").add(canvas, controls))
                .add(Html.tag("aside", "card inspector")
                        .add(selected.map(node -> details(node, here)).orElseGet(this::overview)));
    }

    private static Html zoom(String step, String label, String meaning) {
        return Html.tag("button")
                .set("data-zoom", step)
                .set("aria-label", meaning)
                .set("title", meaning)
                .add(label);
    }

    private Html overview() {
        long total = totalNanos(plan);
        List<NodeReport> busiest = plan.nodes().stream()
                .sorted(Comparator.comparingLong(NodeReport::totalNanos).reversed())
                .limit(BUSIEST_SHOWN)
                .toList();
        return Html.group()
                .add(Html.tag("h2").add("Busiest operators"))
                .add(Html.tag("div", "pairs")
                        .addEach(
                                busiest,
                                node -> Html.tag("div")
                                        .add(Html.link(linkTo(report.status(), node.id()))
                                                .set("data-in-place", "")
                                                .add(node.title())
                                                .add(Html.tag("div", "note").add(node.detail())))
                                        .add(share(node, total).html())))
                .add(Html.tag("h2").add("Findings"))
                .add(
                        report.findings().isEmpty()
                                ? Html.tag("p", "muted").add("Nothing stands out.")
                                : new Findings(report).draw(Link.to("/query_plan")));
    }

    static Cell share(NodeReport node, long totalNanos) {
        double share = (double) node.totalNanos() / (double) totalNanos;
        return Cell.bar(share, Cell.quantity(share, Quantities.percent(share)));
    }

    private Html details(NodeReport node, Link here) {
        Facts figures = Facts.pairs()
                .add("", "Rows", Cell.number(node.rows()))
                .add("", "Estimated rows", Cell.number(node.estimatedRows()))
                .add("", "Time of all threads", Cell.duration(Duration.ofNanos(node.totalNanos())))
                .add("", "Peak memory on a host", Cell.bytes(node.peakMemory()))
                .add("", "Fragment", Cell.text(Timeline.nameOf(node.fragment())));
        Facts hosts = Facts.pairs();
        node.instances()
                .forEach(one -> hosts.add(
                        "",
                        one.host(),
                        Cell.text(Quantities.rough(one.rows()) + " rows, "
                                + Quantities.duration(Duration.ofNanos(one.busyNanos())))));
        List<Finding> findings = report.findings().stream()
                .filter(finding -> finding.node().equals(OptionalInt.of(node.id())))
                .toList();
        return Html.group()
                .add(Html.link(here.without(NODE))
                        .set("class", "back")
                        .set("data-in-place", "")
                        .add("← Whole query"))
                .add(Html.tag("h2").add(node.title()), Html.tag("p", "muted").add(node.detail()))
                .add(Html.tag("pre").add(String.join("\n", node.details())), figures.draw(here))
                .addEach(findings, new Findings(report)::card)
                .add(Html.tag("h2").add("By host"), hosts.draw(here))
                .add(counters(node, here));
    }

    private static Html counters(NodeReport node, Link here) {
        SortedSet<String> names = new TreeSet<>();
        node.instances().forEach(one -> names.addAll(one.counters().keySet()));
        Facts counters = Facts.pairs();
        names.forEach(name -> counters.add("", name, counter(name, node.counter(name))));
        return names.isEmpty() ? Html.group() : Html.group().add(Html.tag("h2").add("Counters"), counters.draw(here));
    }

    private static Cell counter(String name, long value) {
        if (name.endsWith("Bytes")) {
            return Cell.bytes(value);
        }
        return name.endsWith("Nanos") ? Cell.duration(Duration.ofNanos(value)) : Cell.number(value);
    }

    @Override
    public void describe(Map<String, @Nullable Object> json, Link here) {
        json.put("plan", String.join("\n", plan.explain()));
        json.put("plan_json", Map.of("plan_nodes", new PlanJson(plan).fragments()));
        new Findings(report).describe(json, here);
    }
}
