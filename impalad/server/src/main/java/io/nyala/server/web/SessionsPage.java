package io.nyala.server.web;

import io.nyala.daemon.web.Page;
import io.nyala.daemon.web.Refusal;
import io.nyala.daemon.web.Visit;
import io.nyala.daemon.web.view.Cell;
import io.nyala.daemon.web.view.Link;
import io.nyala.daemon.web.view.Table;
import io.nyala.daemon.web.view.View;
import io.nyala.server.client.SessionSummary;
import io.nyala.server.client.Sessions;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The open sessions that the visitor may see and close. */
record SessionsPage(Sessions sessions) implements Page {
    private static final Logger log = LoggerFactory.getLogger(SessionsPage.class);

    @Override
    public View answer(Visit visit) {
        List<SessionSummary> visible = visible(visit);
        long expired = visible.stream().filter(SessionSummary::expired).count();
        return new View("Sessions")
                .lead(
                        visit.isAdministrator()
                                ? "The clients of this coordinator."
                                : "Your sessions on this coordinator.")
                .filtered("Filter sessions")
                .liveEvery(2)
                .field("num_sessions", visible.size())
                .field("num_active", visible.size() - expired)
                .field("num_inactive", expired)
                .add(new Table<>("sessions", visible)
                        .column("effective_user", "User", SessionsPage::user)
                        .column("type", "Client", one -> protocol(one).over(Cell.prose(one.client())))
                        .column(
                                "network_address",
                                "Address",
                                one -> Cell.text(one.identity().address()))
                        .column("default_database", "Database", one -> Cell.text(one.database()))
                        .column("start_time", "Opened", one -> Cell.time(one.opened()))
                        .column(
                                "last_accessed",
                                "Last used",
                                one -> Cell.time(one.lastUsed()).over(Cell.text(one.expired() ? "Expired" : "")))
                        .column("inflight_queries", "Open statements", one -> Cell.number(one.openStatements()))
                        .column("total_queries", "In all", one -> Cell.number(one.statements()))
                        .actions(one -> Cell.button(
                                "Close",
                                "Close the session %s and cancel its statements?".formatted(one.id()),
                                Link.to("/close_session").with("session_id", one.id())))
                        .field("session_id", SessionSummary::id)
                        .field("user", one -> one.identity().connectedUser())
                        .field(
                                "delegated_user",
                                one -> isDelegated(one) ? one.identity().user() : "")
                        .field("expired", SessionSummary::expired)
                        .identifiedBy(SessionSummary::id)
                        .whenEmpty("No session is open."));
    }

    private static boolean isDelegated(SessionSummary session) {
        return !session.identity().user().equals(session.identity().connectedUser());
    }

    private static Cell user(SessionSummary session) {
        return Cell.textIfAny(session.identity().user())
                .over(Cell.text(
                        isDelegated(session) ? "by way of " + session.identity().connectedUser() : ""))
                .over(Cell.text(session.id()));
    }

    private static Cell protocol(SessionSummary session) {
        return switch (session.protocol()) {
            case HS2 -> Cell.text("HiveServer2").inJson("HIVESERVER2");
            case HS2_HTTP -> Cell.text("HiveServer2 over HTTP").inJson("HIVESERVER2");
            case FLIGHT_SQL -> Cell.text("Flight SQL").inJson("FLIGHT_SQL");
            case WEB -> Cell.text("SQL editor").inJson("WEB");
        };
    }

    private List<SessionSummary> visible(Visit visit) {
        return sessions.list().stream()
                .filter(session -> visit.mayWatch(session.identity().user()))
                .toList();
    }

    View close(Visit visit) {
        String id = visit.required("session_id");
        if (visible(visit).stream().noneMatch(session -> session.id().equals(id)) || !sessions.close(id)) {
            throw Refusal.notFound("There is no session " + id + " that you may close.");
        }
        log.info("The session {} was closed on the web page by {}", id, visit.visitor());
        return View.done("Session " + id + " closed successfully");
    }
}
