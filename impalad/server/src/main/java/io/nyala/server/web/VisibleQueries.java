package io.nyala.server.web;

import io.nyala.daemon.web.Refusal;
import io.nyala.daemon.web.Visit;
import io.nyala.server.history.QueryLog;
import io.nyala.server.history.Trace;
import io.nyala.server.profile.QueryReport;
import io.nyala.server.profile.QueryStatus;
import java.util.List;

/** The query log as a visitor may see it. All pages reach queries through this. */
record VisibleQueries(QueryLog log) {
    List<QueryStatus> running(Visit visit) {
        return visible(log.running(), visit).stream()
                .filter(query -> !query.state().hasEnded())
                .toList();
    }

    List<QueryStatus> finished(Visit visit) {
        return visible(log.finished(), visit);
    }

    private static List<QueryStatus> visible(List<Trace> traces, Visit visit) {
        return traces.stream()
                .map(Trace::status)
                .filter(query -> visit.mayWatch(query.submission().user()))
                .toList();
    }

    /** That of {@code ?query_id=}. Another user's gets the same answer as one that never was. */
    Trace named(Visit visit) {
        String id = visit.required("query_id");
        return log.find(id)
                .filter(trace -> visit.mayWatch(trace.status().submission().user()))
                .orElseThrow(() -> Refusal.notFound(
                        "Unknown query id: %s. This coordinator keeps its last --query_log_size statements, and shows you those that you may see."
                                .formatted(id)));
    }

    QueryReport report(Visit visit) {
        Trace trace = named(visit);
        return visit.isAdministrator() ? trace.fullReport() : trace.report();
    }
}
