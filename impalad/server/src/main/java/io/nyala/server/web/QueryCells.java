package io.nyala.server.web;

import io.nyala.daemon.web.view.Cell;
import io.nyala.daemon.web.view.Link;
import io.nyala.daemon.web.view.Quantities;
import io.nyala.daemon.web.view.Tone;
import io.nyala.server.profile.QueryStatus;

/** How a query appears in lists and at the top of its pages. */
final class QueryCells {
    private QueryCells() {}

    static Link link(String path, QueryStatus query) {
        return Link.to(path).with("query_id", query.id());
    }

    /** In JSON, by the name that Impala gives the state. */
    static Cell state(QueryStatus query) {
        return switch (query.state()) {
            case PLANNING -> Cell.badge("Planning", Tone.BUSY).inJson("CREATED");
            case QUEUED -> Cell.badge("Queued", Tone.WARNING).inJson("COMPILED");
            case RUNNING -> Cell.badge("Running", Tone.BUSY).inJson("RUNNING");
            case FETCHING -> Cell.badge("Fetching", Tone.BUSY).inJson("FINISHED");
            case FINISHED -> Cell.badge("Finished", Tone.GOOD).inJson("FINISHED");
            case FAILED -> Cell.badge("Failed", Tone.BAD).inJson("EXCEPTION");
            case CANCELLED -> Cell.badge("Cancelled", Tone.PLAIN).inJson("EXCEPTION");
        };
    }

    static Cell progress(QueryStatus query) {
        if (query.progress().total() == 0) {
            return Cell.NONE;
        }
        double share = query.progress().fraction();
        return Cell.bar(share, Cell.quantity(share, Quantities.percent(share)));
    }

    /** Those that it has written, or else those that its client has fetched. */
    static Cell rows(QueryStatus query) {
        return Cell.number(query.written().map(written -> written.rows()).orElse(query.rowsFetched()));
    }

    static String pool(QueryStatus query) {
        return query.admission().map(admission -> admission.pool()).orElse("");
    }

    /** Why it waits, if it is queued. */
    static String obstacle(QueryStatus query) {
        return query.admission()
                .filter(_ -> query.state() == QueryStatus.State.QUEUED)
                .map(admission -> admission.obstacle())
                .orElse("");
    }

    /** {@code OK}, or its error. */
    static String outcome(QueryStatus query) {
        return query.failure().map(failure -> failure.message()).orElse("OK");
    }

    static Cell cancel(QueryStatus query) {
        String question = "Cancel this statement?\n\n"
                + SqlText.opening(query.submission().sql(), 200);
        return Cell.button("Cancel", question, link("/cancel_query", query));
    }
}
