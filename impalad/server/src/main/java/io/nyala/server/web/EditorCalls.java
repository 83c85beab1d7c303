package io.nyala.server.web;

import io.nyala.daemon.web.Refusal;
import io.nyala.daemon.web.Route;
import io.nyala.daemon.web.Visit;
import io.nyala.daemon.web.view.Answer;
import io.nyala.metadata.error.NyalaException;
import io.nyala.server.client.ClientSession;
import io.nyala.server.client.ClientStatement;
import io.nyala.server.client.Handle;
import io.nyala.server.client.Protocol;
import io.nyala.server.client.Sessions;
import io.nyala.server.profile.QueryStatus;
import io.nyala.server.statement.Execution;
import io.nyala.server.statement.Statements;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What the editor's script posts. A tab is a client like any other: it holds the secrets of its session and statement, and
 * no rows are kept for it here.
 */
record EditorCalls(Sessions sessions, Statements statements) {
    private static final Duration PATIENCE = Duration.ofSeconds(1);
    private static final int ROWS_IN_A_FETCH = 500;
    /** So that the first rows of a slow query are shown at once. */
    private static final Map<String, String> SETTINGS = Map.of("fetch_rows_timeout_ms", "200");

    List<Route> routes() {
        return List.of(
                route("open", this::open),
                route("run", this::run),
                route("fetch", this::fetch),
                route("status", visit -> status(statement(visit))),
                route("cancel", this::cancel),
                route("close", this::close));
    }

    private static Route route(String name, Function<Visit, Map<String, ? extends @Nullable Object>> call) {
        return Route.action("/editor/" + name, visit -> new Answer.Json(Failures.refusing(() -> call.apply(visit))));
    }

    private Map<String, String> open(Visit visit) {
        return Map.of(
                "session",
                sessions.open(visit.identity(), Protocol.WEB, SETTINGS).handle().toToken());
    }

    /** A session that is gone gives 410, and nothing has run. */
    private Map<String, Object> run(Visit visit) {
        Handle handle = handle(visit, "session");
        ClientSession session;
        try {
            session = sessions.session(handle, visit.identity());
        } catch (NyalaException e) {
            sessions.findSession(handle, visit.identity()).ifPresent(ClientSession::close);
            throw new Refusal(410, e.detail());
        }
        String sql = visit.required("sql");
        try {
            String database = visit.parameter("database");
            if (!database.isEmpty() && !database.equals(session.state().database())) {
                statements.use(database, session.state());
            }
            ClientStatement statement = session.execute(sql, Map.of());
            return Map.of(
                    "statement",
                    statement.handle().toToken(),
                    "query_id",
                    statement.execution().id());
        } catch (NyalaException e) {
            return failure(e);
        }
    }

    /** Gives rows, a failure, or after a while only the word that there is more to wait for. */
    private Map<String, Object> fetch(Visit visit) {
        ClientStatement statement = statement(visit);
        Execution execution = statement.execution();
        try {
            return execution.awaitSettled(PATIENCE)
                    ? execution.fetch(ROWS_IN_A_FETCH, statement::touch, ResultJson::of)
                    : Map.of("more", true);
        } catch (NyalaException e) {
            return failure(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Refusal(503, "The daemon is stopping.");
        }
    }

    private Map<String, Object> cancel(Visit visit) {
        ClientStatement statement = statement(visit);
        statement.execution().cancel();
        return status(statement);
    }

    private Map<String, Object> close(Visit visit) {
        ClientStatement statement = statement(visit);
        statement.close();
        return Map.of(
                "warnings",
                statement.execution().warnings(),
                "database",
                statement.session().state().database());
    }

    private static Map<String, Object> status(ClientStatement statement) {
        QueryStatus query = statement.execution().status();
        return Map.of(
                "state", QueryCells.state(query).text(),
                "progress", query.progress().fraction(),
                "obstacle", QueryCells.obstacle(query));
    }

    private static Map<String, Object> failure(NyalaException error) {
        Map<String, Object> failure = new LinkedHashMap<>();
        failure.put("code", error.code().name());
        failure.put("detail", error.detail());
        error.position()
                .ifPresent(position ->
                        failure.put("position", Map.of("line", position.line(), "column", position.column())));
        return Map.of("failure", failure);
    }

    private ClientStatement statement(Visit visit) {
        return sessions.statement(handle(visit, "statement"), visit.identity());
    }

    private static Handle handle(Visit visit, String parameter) {
        return Handle.fromToken(visit.required(parameter))
                .orElseThrow(() ->
                        Refusal.badRequest("The parameter " + parameter + " is no handle that this daemon gave out."));
    }
}
