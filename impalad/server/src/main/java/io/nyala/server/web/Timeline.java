package io.nyala.server.web;

import io.nyala.daemon.web.view.Block;
import io.nyala.daemon.web.view.Cell;
import io.nyala.daemon.web.view.Html;
import io.nyala.daemon.web.view.Link;
import io.nyala.daemon.web.view.Quantities;
import io.nyala.daemon.web.view.Table;
import io.nyala.daemon.web.view.View;
import io.nyala.server.profile.NodeReport;
import io.nyala.server.profile.PlanReport;
import io.nyala.server.profile.PlanReport.FragmentRun;
import io.nyala.server.profile.QueryReport;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** When the coordinator did what, and when each fragment ran on each host, against one axis. */
final class Timeline implements Block {
    private static final int MOST_TICKS = 8;
    private static final int COLOURS = 6;
    /** In percent of the axis, so that the shortest span can still be seen. */
    private static final double LEAST_WIDTH = 0.2;

    private record Span(String label, String note, Duration start, Duration end, String classes) {}

    private final QueryReport report;
    private final List<FragmentRun> runs;
    private final long tickNanos;
    private final long axisNanos;

    private Timeline(QueryReport report) {
        this.report = report;
        runs = report.plan().map(PlanReport::fragments).orElse(List.of());
        long last = Stream.concat(
                        Stream.of(report.status().elapsed()), runs.stream().map(this::endOf))
                .mapToLong(Duration::toNanos)
                .max()
                .orElseThrow();
        tickNanos = tickFor(last);
        axisNanos = Math.max(1, Math.ceilDiv(last, tickNanos)) * tickNanos;
    }

    static void addTo(View view, QueryReport report) {
        view.add(new Timeline(report));
    }

    static String nameOf(int fragment) {
        return String.format(Locale.ROOT, "F%02d", fragment);
    }

    /** A round step: 1, 2 or 5 times a power of ten, of microseconds up to half a minute and of minutes above. */
    private static long tickFor(long nanos) {
        long unit =
                nanos > Duration.ofMinutes(2).toNanos() ? Duration.ofMinutes(1).toNanos() : 1000;
        return LongStream.iterate(unit, power -> power * 10)
                .flatMap(power -> LongStream.of(power, 2 * power, 5 * power))
                .filter(step -> step * MOST_TICKS >= nanos)
                .findFirst()
                .orElseThrow();
    }

    private Duration endOf(FragmentRun run) {
        return run.end().orElse(report.status().elapsed());
    }

    @Override
    public Html draw(Link here) {
        Html chart = Html.tag("div", "card timeline")
                .add(Html.tag("div", "lane axis").add(Html.tag("span"), axis(), Html.tag("span")));
        chart.add(Html.tag("h3").add("Coordinator"))
                .addEach(
                        report.phases(),
                        phase -> lane(new Span(phase.kind().label(), "", phase.start(), phase.end(), "phase")));
        runs.stream()
                .collect(Collectors.groupingBy(FragmentRun::host, TreeMap::new, Collectors.toList()))
                .forEach((host, ofHost) -> chart.add(Html.tag("h3").add("Fragments on " + host))
                        .addEach(
                                ofHost.stream()
                                        .sorted(Comparator.comparingInt(FragmentRun::fragment))
                                        .map(this::span)
                                        .toList(),
                                this::lane));
        return chart;
    }

    private Span span(FragmentRun run) {
        String busiest = report.plan().stream()
                .flatMap(plan -> plan.nodes().stream())
                .filter(node -> node.fragment() == run.fragment())
                .max(Comparator.comparingLong(NodeReport::totalNanos))
                .map(node -> node.title() + " " + node.detail())
                .orElse("");
        return new Span(nameOf(run.fragment()), busiest, run.start(), endOf(run), "colour-" + run.fragment() % COLOURS);
    }

    private Html axis() {
        return Html.tag("svg")
                .addEach(
                        ticks(),
                        nanos -> Html.tag("text")
                                .set("x", percent(nanos))
                                .set("y", 14)
                                .add(Quantities.duration(Duration.ofNanos(nanos))));
    }

    private List<Long> ticks() {
        return LongStream.rangeClosed(0, axisNanos / tickNanos)
                .mapToObj(tick -> tick * tickNanos)
                .toList();
    }

    private Html lane(Span span) {
        Duration length = span.end().minus(span.start());
        String meaning = "From %s to %s".formatted(Quantities.duration(span.start()), Quantities.duration(span.end()));
        Html track = Html.tag("svg")
                .set("role", "img")
                .add(Html.tag("title").add(meaning))
                .addEach(
                        ticks(),
                        nanos -> Html.tag("line")
                                .set("x1", percent(nanos))
                                .set("x2", percent(nanos))
                                .set("y2", "100%"))
                .add(Html.tag("rect", span.classes())
                        .set("x", percent(span.start().toNanos()))
                        .set("width", percent(Math.max(length.toNanos(), (long)
                                (LEAST_WIDTH / 100 * (double) axisNanos))))
                        .set("y", 5)
                        .set("height", 14)
                        .set("rx", 3));
        return Html.tag("div", "lane")
                .add(Html.tag("span")
                        .set("title", span.note())
                        .add(span.label() + " ")
                        .add(Html.tag("span", "note").add(span.note())))
                .add(track, Cell.duration(length).html());
    }

    private String percent(long nanos) {
        return String.format(Locale.ROOT, "%.2f%%", 100.0 * (double) nanos / (double) axisNanos);
    }

    @Override
    public void describe(Map<String, @Nullable Object> json, Link here) {
        new Table<>("phases", report.phases())
                .field("name", phase -> phase.kind().name())
                .field("start_ms", phase -> Cell.duration(phase.start()).json())
                .field("end_ms", phase -> Cell.duration(phase.end()).json())
                .describe(json, here);
        new Table<>("fragments", runs)
                .field("fragment", run -> nameOf(run.fragment()))
                .field("host", FragmentRun::host)
                .field("start_ms", run -> Cell.duration(run.start()).json())
                .field(
                        "end_ms",
                        run -> run.end().map(Cell::duration).orElse(Cell.NONE).json())
                .describe(json, here);
    }
}
