package io.nyala.server.web;

import io.nyala.daemon.web.Page;
import io.nyala.daemon.web.Refusal;
import io.nyala.daemon.web.Route;
import io.nyala.daemon.web.Visit;
import io.nyala.daemon.web.view.Answer;
import io.nyala.daemon.web.view.Block;
import io.nyala.daemon.web.view.Cell;
import io.nyala.daemon.web.view.Facts;
import io.nyala.daemon.web.view.Html;
import io.nyala.daemon.web.view.Link;
import io.nyala.daemon.web.view.Tone;
import io.nyala.daemon.web.view.View;
import io.nyala.server.profile.ProfileJson;
import io.nyala.server.profile.ProfileText;
import io.nyala.server.profile.QueryReport;
import io.nyala.server.profile.QueryStatus;
import io.nyala.server.profile.Submission;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;

/**
 * One side of a query, below what all sides share: its state, its text, its error, and the tabs.
 *
 * @param content adds what is the side's own
 */
record QueryPage(VisibleQueries queries, String tab, BiConsumer<View, QueryReport> content) implements Page {
    private static final int OPENING_CHARACTERS = 240;
    private static final String STATEMENT = "Statement";
    /** Other hosts send their final figures after the client has its rows. */
    private static final Duration TIME_FOR_LAST_REPORTS = Duration.ofSeconds(2);

    static List<Route> all(VisibleQueries queries) {
        return List.of(
                Route.page("/query_plan", new QueryPage(queries, "Plan", PlanView::addTo)),
                Route.page("/query_timeline", new QueryPage(queries, "Timeline", Timeline::addTo)),
                Route.page("/query_summary", new QueryPage(queries, "Summary", SummaryView::addTo)),
                Route.page("/query_profile", new QueryPage(queries, "Profile", QueryPage::addProfile)),
                Route.page("/query_stmt", new QueryPage(queries, STATEMENT, QueryPage::addStatement)),
                Route.page("/query_profile_plain_text", visit -> Answer.Text.plain(profile(queries.report(visit)))),
                Route.page(
                        "/query_profile_json",
                        visit -> new Answer.Text(200, Answer.Json.CONTENT_TYPE, ProfileJson.of(queries.report(visit)))),
                Route.page("/query_profile_encoded", _ -> {
                    throw new Refusal(
                            501,
                            "Impala's encoded profile is not supported. There are /query_profile_json and /query_profile_plain_text.");
                }));
    }

    @Override
    public View answer(Visit visit) {
        QueryReport report = queries.report(visit);
        QueryStatus query = report.status();
        View view = new View("Query " + query.id())
                .under("/queries")
                .using("query.css")
                .field("query_id", query.id())
                .field("stmt", query.submission().sql())
                .field("status", QueryCells.outcome(query))
                .field("inflight", !query.state().hasEnded())
                .field("warnings", report.warnings())
                .add(facts(query));
        if (!query.state().hasEnded()) {
            view.tool(QueryCells.cancel(query).html());
        }
        if (Instant.now()
                .isBefore(query.submission().start().plus(query.elapsed()).plus(TIME_FOR_LAST_REPORTS))) {
            view.liveEvery(1);
        }
        if (!tab.equals(STATEMENT)) {
            view.add(_ -> Html.link(QueryCells.link("/query_stmt", query))
                    .set("class", "card opening")
                    .set("title", "Show the whole statement")
                    .add(SqlText.colouredOpening(query.submission().sql(), OPENING_CHARACTERS)));
        }
        if (query.failure().isPresent()) {
            view.add(Block.notice(
                    query.state() == QueryStatus.State.CANCELLED ? Tone.PLAIN : Tone.BAD, QueryCells.outcome(query)));
        }
        if (!QueryCells.obstacle(query).isEmpty()) {
            view.add(Block.notice(
                    Tone.WARNING,
                    "It waits in the pool %s: %s.".formatted(QueryCells.pool(query), QueryCells.obstacle(query))));
        }
        if (!report.warnings().isEmpty()) {
            view.add(Block.notice(Tone.WARNING, String.join("\n", report.warnings())));
        }
        content.accept(view.add(Block.tabs(tabs(query), tab)), report);
        return view;
    }

    private static Facts facts(QueryStatus query) {
        return Facts.strip()
                .add("state", "State", QueryCells.state(query))
                .add("duration_ms", "Time", Cell.duration(query.elapsed()))
                .add("scan_progress", "Scanned", QueryCells.progress(query))
                .add("rows", query.written().isPresent() ? "Rows written" : "Rows fetched", QueryCells.rows(query))
                .add("effective_user", "User", Cell.textIfAny(query.submission().user()))
                .add("default_db", "Database", Cell.text(query.submission().database()))
                .add("resource_pool", "Pool", Cell.textIfAny(QueryCells.pool(query)))
                .add("start_time", "Started", Cell.time(query.submission().start()));
    }

    private static SequencedMap<String, Link> tabs(QueryStatus query) {
        SequencedMap<String, Link> tabs = new LinkedHashMap<>();
        tabs.put("Plan", QueryCells.link("/query_plan", query));
        tabs.put("Timeline", QueryCells.link("/query_timeline", query));
        tabs.put("Summary", QueryCells.link("/query_summary", query));
        tabs.put("Profile", QueryCells.link("/query_profile", query));
        tabs.put(STATEMENT, QueryCells.link("/query_stmt", query));
        return tabs;
    }

    /** Stands in for a plan that is not there, and says why. */
    static Block noPlan(QueryReport report) {
        String reason;
        if (report.planIsHidden()) {
            reason = "The plan is hidden, since it would show tables behind a view that you may not read.";
        } else {
            reason = report.status().state().hasEnded() ? "This statement ran no plan." : "There is no plan yet.";
        }
        return _ -> Html.tag("p", "card empty").add(reason);
    }

    private static void addProfile(View view, QueryReport report) {
        String profile = profile(report);
        view.field("profile", profile)
                .tool(download("/query_profile_plain_text", "txt", "Save as text", report.status()))
                .tool(download("/query_profile_json", "json", "Save as JSON", report.status()))
                .add(new Findings(report))
                .add(Block.preformatted(profile));
    }

    private static Html download(String path, String extension, String label, QueryStatus query) {
        return Html.link(QueryCells.link(path, query))
                .set("class", "button")
                .set("download", "profile-%s.%s".formatted(query.id().replace(':', '-'), extension))
                .add(label);
    }

    private static String profile(QueryReport report) {
        return String.join("\n", ProfileText.lines(report)) + "\n";
    }

    private static void addStatement(View view, QueryReport report) {
        Submission submission = report.status().submission();
        String options = submission.changedOptions().entrySet().stream()
                .map(Object::toString)
                .collect(Collectors.joining(", "));
        view.add(_ -> Html.tag("pre", "card listing wrapped").add(SqlText.coloured(submission.sql())))
                .add(Facts.list()
                        .add("stmt_type", "Kind", Cell.text(report.status().type()))
                        .add("session_id", "Session", Cell.code(submission.session()))
                        .add("connected_user", "Connected user", Cell.textIfAny(submission.connectedUser()))
                        .add("query_options", "Options", Cell.textIfAny(options).inJson(submission.changedOptions()))
                        .add("network_address", "Client's address", Cell.textIfAny(submission.address())));
    }
}
