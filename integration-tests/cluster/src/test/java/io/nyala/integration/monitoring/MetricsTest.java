package io.nyala.integration.monitoring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nyala.deploy.minicluster.Metrics;
import io.nyala.integration.monitoring.Monitoring.Metric;
import io.nyala.testing.cluster.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the code, docs/monitoring.md, the dashboard and the alerts to one list of metrics. */
class MetricsTest {
    private static final Pattern REGISTRATION = Pattern.compile(
            "(?:(?:Gauge|Counter|Timer|Summary)\\.builder\\(|(?:metrics|registry|metrics\\(\\))\\s*\\.(?:counter|timer|gauge)\\(|_METRIC =)"
                    + "\\s*\"([a-z0-9.]+)\"");
    /** What in PromQL is not a metric: labels, ranges, groupings, functions, operators and numbers. */
    private static final Pattern NOT_A_METRIC = Pattern.compile(
            "\\{[^}]*}|\\[[^]]*]|\\b(?:by|on) \\([^)]*\\)|\\w+\\(|\\b(?:sum|max|and|up)\\b|\\b[\\d.]+\\b");

    @ParameterizedTest
    @CsvSource({"impalad-0,impalad", "catalogd,catalogd", "statestored,statestored"})
    void aDaemonGivesWhatTheManualSays(String process, String daemon) throws IOException {
        List<Metric> listed = Monitoring.documented().stream()
                .filter(metric -> metric.isOf(daemon))
                .toList();

        assertThat(TestCluster.shared().metrics(process).lines().stream()
                        .filter(line -> line.startsWith("# TYPE "))
                        .map(line -> Monitoring.family(line.split(" ", -1)[2]))
                        .distinct())
                .isSubsetOf(listed.stream().map(Metric::name).toList())
                .containsAll(listed.stream()
                        .filter(metric -> !metric.isOptional())
                        .map(Metric::name)
                        .toList());
    }

    /** A scrape lacks the metrics of what is switched off. */
    @Test
    void theManualAndTheSourcesAgreeOnTheRest() throws IOException {
        List<String> registered = new ArrayList<>();
        for (String module : List.of("common/daemon", "statestored", "catalogd", "impalad/server")) {
            try (Stream<Path> files = Files.walk(Monitoring.HOME.resolve(module + "/src/main/java"))) {
                for (Path file : files.filter(Files::isRegularFile).toList()) {
                    REGISTRATION
                            .matcher(Files.readString(file))
                            .results()
                            .forEach(match -> registered.add(stem(match.group(1).replace('.', '_'))));
                }
            }
        }
        List<Metric> listed = Monitoring.documented();

        assertThat(registered)
                .isSubsetOf(listed.stream().map(metric -> stem(metric.name())).toList())
                .containsAll(listed.stream()
                        .filter(Metric::isOptional)
                        .map(metric -> stem(metric.name()))
                        .toList());
    }

    @Test
    void theDashboardAndTheAlertsNameOnlyThoseMetrics() throws IOException {
        String alerts = Files.readString(Monitoring.DEPLOY.resolve("alerts.yml"));
        List<String> expressions = new ArrayList<>(Monitoring.charted());
        Pattern.compile("expr: \\|\n((?: {10}.*\n)+)")
                .matcher(alerts)
                .results()
                .forEach(match -> expressions.add(match.group(1)));

        assertThat(expressions)
                .hasSize(Monitoring.charted().size() + alertNames(alerts).size());
        assertThat(expressions.stream()
                        .flatMap(expression -> Stream.of(
                                NOT_A_METRIC.matcher(expression).replaceAll(" ").split("\\W+", -1)))
                        .filter(name -> !name.isEmpty())
                        .map(Monitoring::family))
                .isNotEmpty()
                .isSubsetOf(Monitoring.documented().stream().map(Metric::name).toList());
    }

    @Test
    void everyAlertIsDescribedAndTested() throws IOException {
        List<String> alerts = alertNames(Files.readString(Monitoring.DEPLOY.resolve("alerts.yml")));

        assertThat(alertNames(Files.readString(Monitoring.HOME.resolve("docs/monitoring.md"))))
                .isEqualTo(alerts);
        assertThat(alertNames(Files.readString(Monitoring.DEPLOY.resolve("alerts-test.yml"))))
                .isEqualTo(alerts);
    }

    @Test
    void statementsAndTheirWorkAreCounted() throws Exception {
        TestCluster cluster = TestCluster.shared();
        Metrics before = cluster.metrics("impalad-0");
        cluster.profile("select 1 union all select 2");
        assertThatThrownBy(() -> cluster.profile("selec")).hasMessageContaining("SYNTAX_ERROR");
        Metrics after = cluster.metrics("impalad-0");

        Map.of(
                        "statements_ended_total{outcome=\"finished\"}", 1,
                        "statements_failed_total{fault=\"user\"}", 1,
                        "statements_rows_fetched_total", 2,
                        "statements_duration_seconds_count", 2,
                        "admission_wait_seconds_count", 1,
                        "executor_busy_seconds_total", 0)
                .forEach((name, least) -> assertThat(after.value(name).orElseThrow()
                                - before.value(name).orElseThrow())
                        .as(name)
                        .isPositive()
                        .isGreaterThanOrEqualTo(least));
    }

    private static List<String> alertNames(String text) {
        return Pattern.compile("\\bNyala[A-Z]\\w+")
                .matcher(text)
                .results()
                .map(MatchResult::group)
                .distinct()
                .toList();
    }

    /** Without what Micrometer appends to a name. */
    private static String stem(String name) {
        return name.replaceFirst("(_seconds)?(_total)?$", "");
    }
}
