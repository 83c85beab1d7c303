package io.nyala.catalogd.events;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * How far the notification log has been followed.
 *
 * @param failure why the last attempt to read it failed, if it did
 * @param lag the time since all of it was last known to be read
 * @param latest the newest first
 */
public record EventStatus(
        boolean isFollowing,
        Optional<String> failure,
        long lastId,
        long pending,
        Duration lag,
        long received,
        long skipped,
        long resyncs,
        List<Event> latest) {
    /** @param isOwn whether it was skipped, since this catalogd had made and announced the change */
    public record Event(long id, String type, String target, Instant readAt, boolean isOwn) {}
}
