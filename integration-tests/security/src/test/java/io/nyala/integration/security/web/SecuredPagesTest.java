package io.nyala.integration.security.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.nyala.integration.security.SecuredCluster;
import java.io.IOException;
import java.net.URLEncoder;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.sql.Connection;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Who sees and does what in the web UI, when users must log in. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class SecuredPagesTest {
    private static final SecuredCluster cluster = SecuredCluster.shared();
    private static final String IMPALAD = "impalad-0";
    private static final String ENDLESS = "select sleep(600000)";

    private final Visitor nobody = new Visitor("");
    private final Visitor admin = new Visitor(SecuredCluster.ADMIN);
    private final Visitor alice = new Visitor("alice");
    private final Visitor bob = new Visitor("bob");

    private record Visitor(String name) {
        HttpResponse<String> send(HttpRequest.Builder request) {
            return cluster.send(name.isEmpty() ? request : request.header("Authorization", SecuredCluster.basic(name)));
        }

        HttpResponse<String> get(String daemon, String page) throws IOException {
            return send(cluster.page(daemon, page));
        }

        String read(String page) throws IOException {
            HttpResponse<String> response = get(IMPALAD, page);
            assertThat(response.statusCode())
                    .as("%s gave %s", page, response.body())
                    .isEqualTo(200);
            return response.body();
        }

        HttpResponse<String> post(String path, Map<String, String> form) throws IOException {
            String body = form.entrySet().stream()
                    .map(field -> field.getKey() + "=" + URLEncoder.encode(field.getValue(), UTF_8))
                    .collect(Collectors.joining("&"));
            return send(cluster.page(IMPALAD, path + "?json").POST(HttpRequest.BodyPublishers.ofString(body)));
        }

        JsonNode act(String path, Map<String, String> form) throws IOException {
            HttpResponse<String> response = post(path, form);
            assertThat(response.statusCode())
                    .as("%s gave %s", path, response.body())
                    .isEqualTo(200);
            return new ObjectMapper().readTree(response.body());
        }

        Started start(String sql) throws IOException {
            String session = act("/editor/open", Map.of()).get("session").asText();
            JsonNode started = act("/editor/run", Map.of("session", session, "sql", sql));
            return new Started(
                    session,
                    started.get("statement").asText(),
                    started.get("query_id").asText());
        }

        JsonNode outcome(Started query) throws IOException {
            JsonNode answer;
            do {
                answer = act("/editor/fetch", Map.of("statement", query.statement()));
            } while (!answer.has("rows") && !answer.has("failure"));
            return answer;
        }
    }

    private record Started(String session, String statement, String id) {}

    @ParameterizedTest
    @CsvSource({
        "impalad-0, 200, 200, /healthz /static/theme.css",
        "impalad-0, 401, 200, / /metrics /jsonmetrics /metrics_prometheus /queries /inflight_query_ids /sessions /editor /catalog?database",
        "impalad-0, 401, 403, /varz /hadoop-varz /memz /threadz /stacks /rpcz /logs /log_level /jmx?qry=none:* /backends /admission",
        "catalogd, 401, 200, /",
        "catalogd, 401, 403, /catalog /operations /events /table_metrics?name=a.b /varz /logs",
        "statestored, 401, 200, /",
        "statestored, 401, 403, /subscribers /topics /varz /logs",
    })
    void servesEachPageToItsAudience(String daemon, int withoutLogin, int toAUser, String pages) throws IOException {
        for (String page : pages.split(" ", -1)) {
            assertThat(List.of(
                            nobody.get(daemon, page).statusCode(),
                            bob.get(daemon, page).statusCode(),
                            admin.get(daemon, page).statusCode()))
                    .as(page)
                    .containsExactly(withoutLogin, toAUser, 200);
        }
    }

    @Test
    void offersAUserNothingThatIsForAdministrators() throws IOException {
        assertThat(bob.read("/")).contains("Signed in as bob", "/queries").doesNotContain("/varz", "--krpc_port");
        assertThat(admin.read("/")).contains("/varz", "--krpc_port");
        assertThat(bob.post("/set_java_loglevel", Map.of("class", "io.nyala", "level", "off"))
                        .statusCode())
                .isEqualTo(403);
        assertThat(nobody.post("/editor/open", Map.of()).statusCode()).isEqualTo(401);
    }

    @Test
    void refusesOtherSitesEvenWithTheRightPassword() throws IOException {
        HttpRequest.Builder request = cluster.page(IMPALAD, "/editor/open")
                .header("Origin", "https://elsewhere.example")
                .POST(HttpRequest.BodyPublishers.noBody());
        assertThat(admin.send(request).statusCode()).isEqualTo(403);
    }

    @Test
    void keepsAQueryAndItsSessionToTheirUserAndAdministrators() throws IOException {
        Started query = alice.start(ENDLESS);
        String session = new ObjectMapper()
                .readTree(alice.read("/query_stmt?json&query_id=" + query.id()))
                .get("session_id")
                .asText();
        for (String list : List.of("/queries", "/queries?json", "/inflight_query_ids")) {
            assertThat(List.of(alice.read(list), admin.read(list))).allMatch(page -> page.contains(query.id()));
            assertThat(bob.read(list)).doesNotContain(query.id());
        }
        assertThat(List.of(alice.read("/sessions"), admin.read("/sessions"))).allMatch(page -> page.contains(session));
        assertThat(bob.read("/sessions?json")).doesNotContain(session);
        for (String side :
                List.of("plan", "timeline", "summary", "profile", "profile_plain_text", "profile_json", "stmt")) {
            String page = "/query_%s?query_id=%s".formatted(side, query.id());
            assertThat(List.of(
                            alice.get(IMPALAD, page).statusCode(),
                            bob.get(IMPALAD, page).statusCode()))
                    .as(page)
                    .containsExactly(200, 404);
        }

        assertThat(bob.post("/cancel_query", Map.of("query_id", query.id())).statusCode())
                .isEqualTo(404);
        assertThat(bob.post("/close_session", Map.of("session_id", session)).statusCode())
                .isEqualTo(404);
        assertThat(bob.post("/editor/cancel", Map.of("statement", query.statement()))
                        .statusCode())
                .isEqualTo(410);
        assertThat(bob.post("/editor/run", Map.of("session", query.session(), "sql", "select 1"))
                        .statusCode())
                .isEqualTo(410);

        admin.act("/cancel_query", Map.of("query_id", query.id()));
        assertThat(alice.outcome(query).at("/failure/detail").asText()).contains("by admin");
        alice.act("/close_session", Map.of("session_id", session));
    }

    @Test
    void runsTheEditorAndShowsTheCatalogWithTheUsersPrivileges() throws Exception {
        try (Connection connection = cluster.connect(SecuredCluster.ADMIN);
                Statement statement = connection.createStatement()) {
            for (String sql : List.of(
                    "create database web_pages",
                    "create table web_pages.staff (name string, salary int) tblproperties ('payroll' = 'x')",
                    "create table web_pages.plans (step int)",
                    "create role web_readers",
                    "grant role web_readers to group analysts",
                    "grant select (name) on table web_pages.staff to role web_readers")) {
                statement.execute(sql);
            }
        }
        assertThat(alice.outcome(alice.start("select effective_user()"))
                        .at("/rows/0/0")
                        .asText())
                .isEqualTo("alice");
        assertThat(alice.outcome(alice.start("select salary from web_pages.staff"))
                        .at("/failure/code")
                        .asText())
                .isEqualTo("ACCESS_DENIED");

        assertThat(alice.read("/catalog?json")).contains("web_pages.staff").doesNotContain("web_pages.plans");
        assertThat(alice.read("/catalog_object?json&object_name=web_pages.staff"))
                .contains("\"name\":\"name\"")
                .doesNotContain("salary", "payroll", "location");
        assertThat(admin.read("/catalog_object?json&object_name=web_pages.staff"))
                .contains("salary", "payroll", "location");
        assertThat(bob.read("/catalog?json")).doesNotContain("web_pages");
        for (String page : List.of("/catalog?database=web_pages", "/catalog_object?object_name=web_pages.staff")) {
            assertThat(bob.get(IMPALAD, page).statusCode()).isEqualTo(404);
        }
    }
}
