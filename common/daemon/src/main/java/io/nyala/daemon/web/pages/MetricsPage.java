package io.nyala.daemon.web.pages;

import io.nyala.daemon.web.Page;
import io.nyala.daemon.web.Visit;
import io.nyala.daemon.web.view.Answer;
import io.nyala.daemon.web.view.Cell;
import io.nyala.daemon.web.view.Html;
import io.nyala.daemon.web.view.Link;
import io.nyala.daemon.web.view.Quantities;
import io.nyala.daemon.web.view.Table;
import io.nyala.daemon.web.view.View;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The metrics, under the names that Prometheus knows them by. */
record MetricsPage(Supplier<String> scrape) implements Page {
    private static final String HELP = "# HELP ";
    private static final Pattern NUMBER = Pattern.compile("-?\\d[\\d.Ee+-]*");

    /** @param value null for what JSON has no number for */
    private record Sample(
            String name, String labels, @Nullable BigDecimal value, String description) {
        Cell shown() {
            if (value == null) {
                return Cell.NONE;
            } else if (name.endsWith("_bytes") || name.endsWith("_bytes_total")) {
                return Cell.quantity(value, Quantities.bytes(value.longValue()));
            }
            return Cell.quantity(value, String.format(Locale.ROOT, value.scale() > 0 ? "%,.3f" : "%,.0f", value));
        }
    }

    @Override
    public View answer(Visit visit) {
        // The buckets of histograms are for programs.
        List<Sample> samples = samples().stream()
                .filter(sample -> visit.wantsJson() || !sample.name().endsWith("_bucket"))
                .toList();
        Table<Sample> table = new Table<>("metrics", samples)
                .column(
                        "name",
                        "Metric",
                        sample -> Cell.code(sample.name())
                                .over(Cell.code(sample.labels()))
                                .inJson(sample.name() + sample.labels()))
                .column("value", "Value", Sample::shown)
                .column("description", "Description", sample -> Cell.prose(sample.description()))
                .field("human_readable", sample -> sample.shown().text())
                .pagedBy(500);
        return new View("Metrics")
                .tool(Html.link(Link.to("/metrics_prometheus"))
                        .set("class", "button quiet")
                        .add("Prometheus"))
                .filtered("Filter metrics")
                .liveEvery(5)
                .add(table.within("metric_group"));
    }

    /** One object, with a field for each metric. */
    Answer flat(Visit visit) {
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        samples().forEach(sample -> values.put(sample.name() + sample.labels(), sample.value()));
        return new Answer.Json(values);
    }

    Answer prometheus(Visit visit) {
        return new Answer.Text(200, "text/plain; version=0.0.4; charset=utf-8", scrape.get());
    }

    private List<Sample> samples() {
        List<Sample> samples = new ArrayList<>();
        String description = "";
        for (String line : scrape.get().lines().toList()) {
            if (line.startsWith(HELP)) {
                description =
                        line.substring(HELP.length()).replaceFirst("\\S+", "").strip();
            } else if (!line.startsWith("#") && line.contains(" ")) {
                int end = line.lastIndexOf(' ');
                int labels = line.contains("{") ? line.indexOf('{') : end;
                samples.add(new Sample(
                        line.substring(0, labels),
                        line.substring(labels, end),
                        parse(line.substring(end + 1)),
                        description));
            }
        }
        return samples;
    }

    private static @Nullable BigDecimal parse(String number) {
        return NUMBER.matcher(number).matches()
                ? new BigDecimal(new BigDecimal(number).stripTrailingZeros().toPlainString())
                : null;
    }
}
