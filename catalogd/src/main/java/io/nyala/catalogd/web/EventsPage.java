package io.nyala.catalogd.web;

import io.nyala.catalogd.events.EventStatus;
import io.nyala.catalogd.events.Events;
import io.nyala.daemon.web.Page;
import io.nyala.daemon.web.Visit;
import io.nyala.daemon.web.view.Block;
import io.nyala.daemon.web.view.Cell;
import io.nyala.daemon.web.view.Facts;
import io.nyala.daemon.web.view.Table;
import io.nyala.daemon.web.view.Tone;
import io.nyala.daemon.web.view.View;
import java.util.Optional;

/** How far behind the metastore's notification log this catalogd is. */
record EventsPage(Events events) implements Page {
    @Override
    public View answer(Visit visit) {
        View view = new View("Events")
                .lead("The metastore's notification log tells of the changes that other engines make.")
                .liveEvery(1);
        Optional<EventStatus> known = events.status();
        known.flatMap(EventStatus::failure)
                .ifPresent(failure -> view.field("event_processor_error_msg", failure)
                        .add(Block.notice(Tone.BAD, "The log cannot be read: " + failure)));
        view.field("status", state(known).json());
        if (known.isEmpty() || !known.get().isFollowing()) {
            return view.add(
                    Block.notice(
                            Tone.PLAIN,
                            "No log is followed: the metastore offers none, or --hms_event_polling_interval_s is 0. Tables in use are polled instead."));
        }
        EventStatus status = known.get();
        return view.filtered("Filter events")
                .add(Facts.tiles()
                        .add("lag_ms", "Lag", Cell.duration(status.lag()))
                        .add("pending_events", "Waiting to be read", Cell.number(status.pending()))
                        .add("last_synced_event_id", "Last event read", Cell.number(status.lastId()))
                        .add("events_received", "Read", Cell.number(status.received()))
                        .add("events_skipped", "Skipped as our own", Cell.number(status.skipped()))
                        .add("resyncs", "Resynchronisations", Cell.number(status.resyncs()))
                        .within("progress-info"))
                .add(new Table<>("events", status.latest())
                        .column(
                                "event_id",
                                "Event",
                                event -> Cell.text(Long.toString(event.id())).inJson(event.id()))
                        .column("event_type", "Kind", event -> Cell.text(event.type()))
                        .column("target", "Target", event -> Cell.code(event.target()))
                        .column("read_time", "Read", event -> Cell.time(event.readAt()))
                        .column("is_skipped", "Skipped", event -> Cell.yesOrNo(event.isOwn()))
                        .whenEmpty("No event has been read yet.")
                        .titled("Latest events"));
    }

    /** In JSON, by Impala's name for it. */
    static Cell state(Optional<EventStatus> status) {
        if (status.flatMap(EventStatus::failure).isPresent()) {
            return Cell.badge("Failing", Tone.BAD).inJson("ERROR");
        }
        return status.filter(EventStatus::isFollowing).isPresent()
                ? Cell.badge("Followed", Tone.GOOD).inJson("ACTIVE")
                : Cell.badge("Not followed", Tone.PLAIN).inJson("DISABLED");
    }
}
