package io.nyala.server.web;

import io.nyala.daemon.web.Page;
import io.nyala.daemon.web.Refusal;
import io.nyala.daemon.web.Visit;
import io.nyala.daemon.web.view.Answer;
import io.nyala.daemon.web.view.Block;
import io.nyala.daemon.web.view.Cell;
import io.nyala.daemon.web.view.Facts;
import io.nyala.daemon.web.view.Html;
import io.nyala.daemon.web.view.Link;
import io.nyala.daemon.web.view.Quantities;
import io.nyala.daemon.web.view.Table;
import io.nyala.daemon.web.view.View;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.server.history.Trace;
import io.nyala.server.profile.QueryStatus;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** The statements that run and have run. */
record QueriesPage(VisibleQueries queries) implements Page {
    private static final int SHOWN_CHARACTERS = 160;
    /** So much of a statement is in the list's JSON, and is searched by its filter. */
    private static final int LISTED_CHARACTERS = 2000;

    @Override
    public View answer(Visit visit) {
        List<QueryStatus> running = queries.running(visit);
        Set<String> listed = running.stream().map(query -> query.id()).collect(Collectors.toSet());
        List<QueryStatus> finished = queries.finished(visit).stream()
                .filter(query -> !listed.contains(query.id()))
                .toList();
        return new View("Queries")
                .lead(
                        visit.isAdministrator()
                                ? "The statements of this coordinator."
                                : "Your statements on this coordinator.")
                .using("query.css")
                .filtered("Filter queries")
                .liveEvery(1)
                .field("num_in_flight_queries", running.size())
                .field("num_executing_queries", running.size())
                .add(table("in_flight_queries", running)
                        .column("scan_progress", "Scanned", QueryCells::progress)
                        .actions(QueryCells::cancel)
                        .whenEmpty("Nothing is running.")
                        .titled("Running"))
                .add(table("completed_queries", finished)
                        .field(
                                "end_time",
                                query -> Quantities.time(
                                        query.submission().start().plus(query.elapsed())))
                        .pagedBy(50)
                        .whenEmpty("Nothing has run yet.")
                        .titled("Finished"));
    }

    private static Table<QueryStatus> table(String key, List<QueryStatus> queries) {
        return new Table<>(key, queries)
                .column("state", "State", QueryCells::state)
                .column("stmt", "Statement", QueriesPage::statement)
                .column(
                        "effective_user",
                        "User",
                        query -> Cell.textIfAny(query.submission().user())
                                .inJson(query.submission().user()))
                .column(
                        "default_db",
                        "Database",
                        query -> Cell.text(query.submission().database()))
                .column(
                        "start_time",
                        "Started",
                        query -> Cell.time(query.submission().start()))
                .column("duration_ms", "Time", query -> Cell.duration(query.elapsed()))
                .column("rows", "Rows", QueryCells::rows)
                .field("query_id", query -> query.id())
                .field("stmt_type", QueryStatus::type)
                .field("phase", query -> query.state().name())
                .field("status", QueryCells::outcome)
                .field("resource_pool", QueryCells::pool)
                .field("rows_fetched", QueryStatus::rowsFetched)
                .field("duration", query -> Quantities.duration(query.elapsed()))
                .field("progress", QueriesPage::progress)
                .field("executing", query -> !query.state().hasEnded())
                .identifiedBy(query -> query.id());
    }

    static Cell statement(QueryStatus query) {
        String sql = query.submission().sql();
        String note = query.failure().isPresent() ? QueryCells.outcome(query) : QueryCells.obstacle(query);
        return Cell.text(sql.length() > LISTED_CHARACTERS ? SqlText.opening(sql, LISTED_CHARACTERS) : sql)
                .drawn(() -> Html.link(QueryCells.link("/query_plan", query))
                        .set("class", "statement")
                        .add(SqlText.colouredOpening(sql, SHOWN_CHARACTERS)))
                .over(Cell.text((query.id() + "  " + SqlText.opening(note, SHOWN_CHARACTERS)).strip()));
    }

    /** In Impala's form. */
    private static String progress(QueryStatus query) {
        return query.progress().total() == 0
                ? "N/A"
                : "%d / %d (%s)"
                        .formatted(
                                query.progress().done(),
                                query.progress().total(),
                                Quantities.percent(query.progress().fraction()));
    }

    Answer runningIds(Visit visit) {
        return Answer.Text.plain(
                queries.running(visit).stream().map(query -> query.id() + "\n").collect(Collectors.joining()));
    }

    View cancel(Visit visit) {
        Trace query = queries.named(visit);
        if (query.status().state().hasEnded()) {
            throw new Refusal(409, "The statement has already ended.");
        }
        query.cancel(new NyalaException(
                ErrorCode.CANCELLED, "the statement was cancelled on the web page by " + visit.visitor()));
        return View.done("The statement has been told to stop.");
    }

    Block overview(Visit visit) {
        List<QueryStatus> running = queries.running(visit);
        List<QueryStatus> finished = queries.finished(visit);
        long queued = running.stream()
                .filter(query -> query.state() == QueryStatus.State.QUEUED)
                .count();
        long failed = finished.stream()
                .filter(query -> query.state() == QueryStatus.State.FAILED)
                .count();
        Link list = Link.to("/queries");
        return Facts.tiles()
                .add(
                        "num_running_queries",
                        "Running",
                        Cell.number(running.size() - queued).linkedTo(list))
                .add("num_queued_queries", "Queued", Cell.number(queued).linkedTo(list.with("filter", "queued")))
                .add(
                        "num_failed_queries",
                        "Failed, of the last " + finished.size(),
                        Cell.number(failed).linkedTo(list.with("filter", "failed")))
                .titled(visit.isAdministrator() ? "Queries" : "Your queries");
    }
}
