package io.nyala.integration.monitoring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.nyala.deploy.minicluster.Minicluster;
import io.nyala.shell.client.ClientException;
import io.nyala.shell.client.Session;
import io.nyala.testing.cluster.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A coordinator with an audit log, among daemons that log every call. */
@Tag("slow")
class AuditTest {
    @Test
    void everyStatementIsRecordedUntilTheLogFailsAndThenNoneIsAnswered(@TempDir Path root) throws Exception {
        Path audit = root.resolve("audit");
        try (TestCluster cluster = TestCluster.start(
                        "audit",
                        2,
                        options -> options.withFlag("impalad-0", "--audit_event_log_dir=" + audit)
                                .withFlag("impalad-1", "--v=2")
                                .withFlag("catalogd", "--v=2"));
                Session session = Session.open(cluster.endpoint(0))) {
            Minicluster processes = cluster.processes();
            session.execute("create table t (n int) tblproperties ('password'='hunter2')");
            session.execute("set exec_single_node_rows_threshold=0");
            session.execute("insert into t values (1)");
            session.execute("select n from t");
            assertThatThrownBy(() -> session.execute("selec")).hasMessageContaining("SYNTAX_ERROR");

            Path file = onlyFileIn(audit);
            List<JsonNode> events = lastEvents(file, 5);
            assertThat(events)
                    .map(event -> event.get("statement_type").asText())
                    .containsExactly("CREATE_TABLE", "SET", "DML", "QUERY", "UNKNOWN");
            assertThat(events)
                    .allMatch(event -> event.get("network_address").asText().startsWith("127.0.0.1:"));
            assertThat(events.get(4).get("status").asText()).startsWith("SYNTAX_ERROR");
            assertThat(file).content().doesNotContain("hunter2");
            assertThat(processes.log(processes.node("impalad-0"))).content().doesNotContain("hunter2");
            assertThat(processes.log(processes.node("catalogd")))
                    .content()
                    .contains(tagOf(events.get(0)), tagOf(events.get(2)));
            assertThat(processes.log(processes.node("impalad-1")))
                    .content()
                    .contains(tagOf(events.get(3)) + "QueryShare");

            ProcessHandle coordinator =
                    processes.process(processes.node("impalad-0")).orElseThrow();
            Files.delete(file);
            Files.delete(audit);
            assertThatThrownBy(() -> session.execute("select n from t")).isInstanceOf(ClientException.class);
            assertThat(coordinator.onExit()).succeedsWithin(Duration.ofMinutes(1));
            assertThat(processes.log(processes.node("impalad-0"))).content().contains("--abort_on_failed_audit_event");
            assertThat(events.get(3).get("catalog_objects").findValuesAsText("name"))
                    .contains("default.t");
        }
    }

    private static String tagOf(JsonNode event) {
        return "[" + event.get("query_id").asText() + "] ";
    }

    private static List<JsonNode> lastEvents(Path file, int count) throws IOException {
        List<JsonNode> events = new ArrayList<>();
        for (String line : Files.readAllLines(file)) {
            events.add(new ObjectMapper().readTree(line).elements().next());
        }
        return events.subList(events.size() - count, events.size());
    }

    private static Path onlyFileIn(Path directory) throws IOException {
        try (Stream<Path> files = Files.list(directory)) {
            return files.findFirst().orElseThrow();
        }
    }
}
