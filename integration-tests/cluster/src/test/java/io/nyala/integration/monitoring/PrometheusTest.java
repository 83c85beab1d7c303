package io.nyala.integration.monitoring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.nyala.deploy.minicluster.Node;
import io.nyala.emulator.Prometheus;
import io.nyala.testing.cluster.TestCluster;
import java.io.IOException;
import java.io.InputStream;
import java.net.Proxy;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** deploy/monitoring, with the real promtool and a real Prometheus. */
@Tag("slow")
class PrometheusTest {
    @Test
    void promtoolAcceptsTheRulesAndEachFiresOnlyWhenItShould() throws IOException {
        Prometheus.promtool(Monitoring.DEPLOY, "check", "config", "prometheus.yml");
        Prometheus.promtool(Monitoring.DEPLOY, "test", "rules", "alerts-test.yml");
    }

    @Test
    void everyChartHasDataAndEveryRuleCanBeEvaluated(@TempDir Path directory) throws Exception {
        TestCluster cluster = TestCluster.shared();
        cluster.profile("show databases");
        try (Prometheus prometheus = new Prometheus(configure(cluster, directory), directory)) {
            int daemons = daemons(cluster).size();
            Monitoring.eventually(() -> assertThat(query(prometheus, "count_over_time(daemon_info[1m]) >= 3"))
                    .hasSize(daemons));

            List<String> optional = Monitoring.documented().stream()
                    .filter(Monitoring.Metric::isOptional)
                    .map(Monitoring.Metric::name)
                    .toList();
            for (String chart : Monitoring.charted()) {
                JsonNode series =
                        query(prometheus, chart.replace("$cluster", "mini").replace("$__rate_interval", "1m"));
                if (optional.stream().noneMatch(chart::contains)) {
                    assertThat(series).as(chart).isNotEmpty();
                }
            }
            Monitoring.eventually(() -> assertThat(get(prometheus, "rules").findValuesAsText("health"))
                    .containsOnly("ok"));
            assertThat(get(prometheus, "alerts").findValuesAsText("severity")).doesNotContain("critical");
        }
    }

    private static Path configure(TestCluster cluster, Path directory) throws IOException {
        List<String> targets = daemons(cluster).stream()
                .map(node -> '"' + node.page("/").getAuthority() + '"')
                .toList();
        Files.copy(Monitoring.DEPLOY.resolve("alerts.yml"), directory.resolve("alerts.yml"));
        return Files.writeString(
                directory.resolve("prometheus.yml"),
                Files.readString(Monitoring.DEPLOY.resolve("prometheus.yml"))
                        .replace("15s", "1s")
                        .replaceFirst("targets: .*", "targets: " + targets));
    }

    private static List<Node> daemons(TestCluster cluster) throws IOException {
        return cluster.processes().nodes().stream()
                .filter(node -> node.name().matches("impalad.*|catalogd|statestored"))
                .toList();
    }

    private static JsonNode query(Prometheus prometheus, String expression) throws IOException {
        return get(prometheus, "query?query=" + URLEncoder.encode(expression, UTF_8))
                .get("result");
    }

    private static JsonNode get(Prometheus prometheus, String call) throws IOException {
        try (InputStream answer = prometheus
                .uri()
                .resolve("/api/v1/" + call)
                .toURL()
                .openConnection(Proxy.NO_PROXY)
                .getInputStream()) {
            return new ObjectMapper().readTree(answer).get("data");
        }
    }
}
