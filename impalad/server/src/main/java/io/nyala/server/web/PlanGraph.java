package io.nyala.server.web;

import static java.util.Objects.requireNonNull;

import io.nyala.daemon.web.view.Html;
import io.nyala.daemon.web.view.Quantities;
import io.nyala.server.profile.NodeReport;
import io.nyala.server.profile.PlanReport;
import io.nyala.server.profile.QueryReport;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/** Draws a plan as SVG. Rows flow upwards, along lines that thicken with their number. */
final class PlanGraph {
    private static final int WIDTH = 228;
    private static final int HEIGHT = 66;
    private static final int COLUMN = WIDTH + 20;
    private static final int ROW = HEIGHT + 20;
    private static final int MARGIN = 20;
    private static final int PADDING = 10;
    private static final double MOST_TINT = 0.35;
    private static final double LEAST_SHARE_SHOWN = 0.01;
    private static final int TITLE_CHARACTERS = 22;
    private static final int DETAIL_CHARACTERS = 34;

    private final QueryReport report;
    private final PlanReport plan;
    private final Map<Integer, TreeLayout.Place> places;
    private final long totalNanos;

    PlanGraph(QueryReport report, PlanReport plan) {
        this.report = report;
        this.plan = plan;
        places = TreeLayout.of(plan.nodes().getFirst().id(), id -> plan.node(id).inputs());
        totalNanos = PlanView.totalNanos(plan);
    }

    Html draw(Optional<NodeReport> selected) {
        List<NodeReport> nodes = places.keySet().stream().map(plan::node).toList();
        double width = nodes.stream().mapToDouble(this::left).max().orElseThrow() + WIDTH + MARGIN;
        double height = nodes.stream().mapToDouble(this::top).max().orElseThrow() + HEIGHT + MARGIN;
        Html edges = Html.tag("g");
        nodes.forEach(node -> edges.addEach(node.inputs(), input -> edge(plan.node(input), node)));
        return Html.tag("svg")
                .set("id", "plan")
                .set("width", width)
                .set("height", height)
                .set("viewBox", "0 0 %d %d".formatted(Math.round(width), Math.round(height)))
                .set("aria-label", "The plan's operators, each before its inputs")
                .add(edges)
                .addEach(
                        nodes,
                        node -> box(
                                node,
                                selected.filter(one -> one.id() == node.id()).isPresent()));
    }

    private double left(NodeReport node) {
        return Math.rint(MARGIN + COLUMN * requireNonNull(places.get(node.id())).column());
    }

    private double top(NodeReport node) {
        return MARGIN + ROW * requireNonNull(places.get(node.id())).row();
    }

    private Html edge(NodeReport from, NodeReport to) {
        double slot = (to.inputs().indexOf(from.id()) + 1.0) / (to.inputs().size() + 1);
        double startX = left(from) + WIDTH / 2.0;
        double endX = left(to) + WIDTH * slot;
        double endY = top(to) + HEIGHT;
        double bend = (ROW - HEIGHT) * 0.8;
        String curve = String.format(
                Locale.ROOT,
                "M%.0f %.0f C%.0f %.0f %.0f %.0f %.0f %.0f",
                startX,
                top(from),
                startX,
                top(from) - bend,
                endX,
                endY + bend,
                endX,
                endY);
        return Html.tag("path", from.onHotPath() && to.onHotPath() ? "edge hot" : "edge")
                .set("d", curve)
                .set("stroke-width", 1 + 0.5 * Math.log10(1.0 + (double) from.rows()));
    }

    private Html box(NodeReport node, boolean isSelected) {
        double share = (double) node.totalNanos() / (double) totalNanos;
        String rows = Quantities.rough(node.rows()) + (node.rows() == 1 ? " row" : " rows");
        String time = Quantities.duration(Duration.ofNanos(node.totalNanos()));
        String memory = Quantities.bytes(node.peakMemory());
        String detail = node.detail().isEmpty()
                ? node.details().stream()
                        .filter(line -> !line.startsWith("row-size"))
                        .findFirst()
                        .orElse("")
                : node.detail();
        Html drawing = Html.tag("g")
                .set("transform", "translate(%d %d)".formatted(Math.round(left(node)), Math.round(top(node))))
                .add(Html.tag("title")
                        .add("%s %s\n%s, %s, %s%s"
                                .formatted(
                                        node.title(),
                                        node.detail(),
                                        rows,
                                        time,
                                        memory,
                                        node.onHotPath() ? ", on the hot path" : "")))
                .add(Html.tag("rect", "box")
                        .set("width", WIDTH)
                        .set("height", HEIGHT)
                        .set("rx", 7))
                .add(Html.tag("rect", "heat")
                        .set("width", WIDTH)
                        .set("height", HEIGHT)
                        .set("rx", 7)
                        .set("fill-opacity", MOST_TINT * share))
                .add(label("name", PADDING, 19, SqlText.opening(node.title(), TITLE_CHARACTERS)))
                .add(label(
                        "share end", WIDTH - PADDING, 19, share < LEAST_SHARE_SHOWN ? "" : Quantities.percent(share)))
                .add(label("detail", PADDING, 35, SqlText.opening(detail, DETAIL_CHARACTERS)))
                .add(label("rows", PADDING, 53, rows))
                .add(label("time end", WIDTH - 76, 53, time))
                .add(label("memory end", WIDTH - PADDING, 53, memory))
                .add(Html.tag("rect", "spent")
                        .set("x", PADDING)
                        .set("y", HEIGHT - 7)
                        .set("width", share < LEAST_SHARE_SHOWN ? 0 : share * (WIDTH - 2 * PADDING))
                        .set("height", 3)
                        .set("rx", 1.5));
        if (report.findings().stream().anyMatch(finding -> finding.node().equals(OptionalInt.of(node.id())))) {
            drawing.add(Html.tag("circle", "flag").set("cx", WIDTH).set("r", 8), label("flag", WIDTH, 4, "!"));
        }
        return Html.link(PlanView.linkTo(report.status(), node.id()))
                .set("class", node.onHotPath() ? "operator hot" : "operator")
                .set("data-in-place", "")
                .set("data-share", share)
                .setIf(isSelected, "aria-current", "true")
                .add(drawing);
    }

    private static Html label(String classes, int x, int y, String text) {
        return Html.tag("text", classes).set("x", x).set("y", y).add(text);
    }
}
