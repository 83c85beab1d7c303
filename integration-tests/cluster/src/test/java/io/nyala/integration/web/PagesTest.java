package io.nyala.integration.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.nyala.testing.cluster.TestCluster;
import io.nyala.testing.oracle.Values;
import java.net.http.HttpResponse;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every page of the three daemons and its JSON, as a script reads them. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class PagesTest {
    private static final Web impalad = Web.of("impalad-0");
    private static final Web catalogd = Web.of("catalogd");
    private static final Web statestored = Web.of("statestored");

    private static String joinId;

    @BeforeAll
    static void runAJoinOnAllHosts() throws Exception {
        Sample.make();
        try (Connection connection = TestCluster.shared().connect();
                Statement statement = connection.createStatement()) {
            statement.execute("set exec_single_node_rows_threshold=0");
            assertThat(Values.fetch(statement.executeQuery(Sample.JOIN + " /* " + Sample.MARKUP + " */")))
                    .hasSize(2);
        }
        joinId = Web.find(impalad.json("/queries").get("completed_queries"), "stmt", Sample.JOIN)
                .orElseThrow()
                .get("query_id")
                .asText();
    }

    @AfterAll
    static void closeSessions() {
        impalad.closeEditorSessions();
    }

    @ParameterizedTest
    @CsvSource({
        "impalad-0, /, /num_executors",
        "impalad-0, /memz, /mem_limit",
        "impalad-0, /hadoop-varz, /configs/0/key",
        "impalad-0, /queries, /completed_queries/0/effective_user",
        "impalad-0, /sessions, /num_sessions",
        "impalad-0, /backends, /backends/2/is_executor",
        "impalad-0, /admission, /resource_pools/0/agg_num_running",
        "impalad-0, /catalog, /databases/0/tables",
        "impalad-0, /catalog?database=web_ui, /tables/0/fqtn",
        "impalad-0, /catalog_object?object_type=TABLE&object_name=web_ui.notes, /columns/1/comment",
        "impalad-0, /editor, /user",
        "impalad-0, /rpcz, /methods/0/count",
        "impalad-0, /query_plan?query_id=ID, /plan_json/plan_nodes/1/data_stream_target",
        "impalad-0, /query_plan?query_id=ID&node=0, /findings",
        "impalad-0, /query_timeline?query_id=ID, /fragments/1/host",
        "impalad-0, /query_summary?query_id=ID, /operators/0/rows",
        "impalad-0, /query_profile?query_id=ID, /profile",
        "impalad-0, /query_stmt?query_id=ID, /query_options/EXEC_SINGLE_NODE_ROWS_THRESHOLD",
        "catalogd, /, /num_loaded_tables",
        "catalogd, /catalog?filter=web_ui, /loaded_tables/0/last_load_ms",
        "catalogd, /catalog?database, /databases/0/name",
        "catalogd, /catalog_object?object_name=web_ui.notes, /table_metrics/freshness",
        "catalogd, /table_metrics?name=web_ui.notes, /table_metrics/table_loading_count",
        "catalogd, /operations, /finished_catalog_operations/0/catalog_op_name",
        "catalogd, /events, /progress-info/last_synced_event_id",
        "catalogd, /hadoop-varz, /configs/0/value",
        "statestored, /, /num_subscribers",
        "statestored, /subscribers, /subscribers/3/secs_since_heartbeat",
        "statestored, /topics, /topics/0/oldest_version",
        "statestored, /metrics, /metric_group/metrics/0/human_readable",
        "statestored, /varz, /flags/0/current",
        "statestored, /memz, /pools/0/used",
        "statestored, /threadz, /threads/0/stack",
        "statestored, /logs, /entries/0/text",
        "statestored, /log_level, /loggers/0/level",
        "statestored, /jmx, /beans/0/name",
    })
    void isAPageAndHasJson(String daemon, String page, String field) {
        String target = page.replace("=ID", "=" + joinId);
        assertThat(Web.of(daemon).text(target))
                .startsWith("<!DOCTYPE html>")
                .contains("<h1>")
                .doesNotContain("<img", "<script>", "hush-hush");
        JsonNode json = Web.of(daemon).json(target);
        assertThat(json.hasNonNull("error")).isFalse();
        assertThat(json.at(field).isMissingNode() || json.at(field).isNull())
                .as("%s in %s", field, json)
                .isFalse();
        assertThat(json.toString()).doesNotContain("hush-hush");
    }

    @Test
    void tellsOfAQueryInImpalasTerms() {
        JsonNode listed = Web.find(impalad.json("/queries").get("completed_queries"), "query_id", joinId)
                .orElseThrow();
        assertThat(List.of("state", "stmt_type", "default_db", "rows_fetched", "resource_pool").stream()
                        .map(field -> listed.get(field).asText()))
                .containsExactly("FINISHED", "QUERY", "default", "2", "default-pool");
        JsonNode plan = impalad.json("/query_plan?query_id=" + joinId);
        assertThat(plan.at("/plan_json/plan_nodes/0/output_card").asLong()).isEqualTo(2);
        assertThat(plan.findValuesAsText("label")).anyMatch(label -> label.endsWith(":HASH JOIN"));
        assertThat(impalad.json("/query_summary?query_id=" + joinId)
                        .get("summary")
                        .asText())
                .contains("HASH JOIN");
        assertThat(impalad.text("/query_profile_plain_text?query_id=" + joinId)).contains(joinId, "HASH JOIN");
        assertThat(Web.parse(impalad.text("/query_profile_json?query_id=" + joinId))
                        .toString())
                .contains(joinId);
    }

    @Test
    void tellsOfTheCluster() {
        assertThat(statestored.json("/subscribers").get("subscribers").findValuesAsText("address"))
                .hasSize(4)
                .allMatch(address -> address.startsWith("127."));
        assertThat(Web.find(statestored.json("/topics").get("topics"), "topic_id", "membership")
                        .orElseThrow()
                        .get("num_entries")
                        .asInt())
                .isEqualTo(3);
        assertThat(statestored
                        .json("/jsonmetrics")
                        .get("statestore_subscribers")
                        .asInt())
                .isEqualTo(4);
        assertThat(statestored.json("/rpcz").at("/methods/0/in_flight").asInt()).isEqualTo(4);
        assertThat(impalad.json("/backends").get("num_active_backends").asInt()).isEqualTo(3);
    }

    @Test
    void listsFailedDdlAndEvents() throws Exception {
        try (Connection connection = TestCluster.shared().connect();
                Statement statement = connection.createStatement()) {
            statement.execute("create database web_ui_twice");
            assertThatThrownBy(() -> statement.execute("create database web_ui_twice"))
                    .isInstanceOf(SQLException.class);
        }
        JsonNode operations = catalogd.json("/operations?filter=web_ui_twice").get("finished_catalog_operations");
        assertThat(operations.findValuesAsText("status")).containsExactly("FAILED", "FINISHED");
        assertThat(operations.at("/0/details").asText()).startsWith("ALREADY_EXISTS");
        Poll.until(() -> catalogd.json("/events?filter=web_ui_twice")
                .findValuesAsText("event_type")
                .contains("CREATE_DATABASE"));
    }

    @Test
    void cancelsOnlyByAPostFromItsOwnSite() {
        JsonNode query = impalad.start(Sample.ENDLESS);
        String id = query.get("query_id").asText();
        Map<String, String> form = Map.of("query_id", id);
        Poll.until(() -> Web.find(impalad.json("/admission").get("queries"), "query_id", id)
                .isPresent());
        assertThat(impalad.get("/cancel_query?query_id=" + id).statusCode()).isEqualTo(405);
        assertThat(impalad.post("/cancel_query", form, "Origin", "http://elsewhere.example")
                        .statusCode())
                .isEqualTo(403);
        assertThat(impalad.text("/inflight_query_ids").lines()).contains(id);
        assertThat(impalad.text("/query_plan?query_id=" + id)).contains("data-refresh-ms=\"1000\"");

        impalad.act("/cancel_query", form);
        assertThat(impalad.fetch(query).at("/failure/code").asText()).isEqualTo("CANCELLED");
        Poll.until(() -> impalad.post("/cancel_query", form).statusCode() == 409);
    }

    @Test
    void closingASessionEndsItsStatementAndItsHandle() {
        JsonNode query = impalad.start(Sample.ENDLESS);
        String page = "/query_stmt?query_id=" + query.get("query_id").asText();
        impalad.act(
                "/close_session",
                Map.of("session_id", impalad.json(page).get("session_id").asText()));
        Poll.until(() -> impalad.json(page).get("status").asText().startsWith("CANCELLED"));
        assertThat(impalad.post(
                                "/editor/run",
                                Map.of("session", query.get("session").asText(), "sql", "select 1"))
                        .statusCode())
                .isEqualTo(410);
    }

    @Test
    void theEditorGetsEveryValueAsExactText() {
        JsonNode answer = impalad.fetch(
                impalad.start(
                        "select 9007199254740993, 1.50, true, null, 'NULL', date '2024-02-29', cast('ab' as binary), repeat('x', 20000)"));
        assertThat(answer.at("/rows/0").toString())
                .startsWith("[\"9007199254740993\",\"1.50\",\"true\",null,\"NULL\",\"2024-02-29\",\"0x6162\",\"xxx")
                .endsWith("x… (cut off; 19.5 KB in all)\"]");
        assertThat(answer.at("/columns/1/type").asText()).isEqualTo("DECIMAL(3,2)");
        assertThat(impalad.start("select\n  from").at("/failure/position/line").asInt())
                .isEqualTo(2);
    }

    @ParameterizedTest
    @CsvSource({
        "impalad-0, /query_plan, 400, query_id is missing",
        "impalad-0, /query_profile?query_id=1:2, 404, Unknown query id: 1:2",
        "impalad-0, /query_profile_encoded?query_id=1:2, 501, not supported",
        "impalad-0, /catalog?database=web_ui_none, 404, web_ui_none",
        "impalad-0, /catalog_object?object_name=web_ui.none, 404, none",
        "impalad-0, /catalog_object?object_name=web_ui.%3Cb%3E%00, 404, UNKNOWN_TABLE",
        "impalad-0, /catalog_object?object_name=notes, 400, database.table",
        "impalad-0, /editor/run, 405, POST",
        "catalogd, /catalog_object?object_type=FUNCTION&object_name=a.b, 400, FUNCTION",
        "catalogd, /catalog_object?object_name=web_ui.none, 404, none",
        "catalogd, /catalog?database=web_ui_none, 404, web_ui_none",
        "statestored, /queries, 404, statestored has no page",
    })
    void refusesBadRequestsWithTheirCause(String daemon, String page, int status, String cause) {
        HttpResponse<String> response = Web.of(daemon).get(page);
        assertThat(response.body()).contains(cause);
        assertThat(response.statusCode()).isEqualTo(status);
    }
}
