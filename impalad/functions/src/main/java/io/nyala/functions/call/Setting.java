package io.nyala.functions.call;

import io.nyala.columns.Value;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/**
 * One of a statement's {@link Settings}, as a function sees it: an argument that the analyzer adds after the user's.
 * So it is a constant like any other, and neither executors nor compiled code know of sessions.
 */
public enum Setting {
    /** A TIMESTAMP in UTC, to the microsecond. */
    START,
    /** A STRING, the name of the session's zone. */
    TIME_ZONE,
    /** A STRING, the name of the zone in which seconds since 1970 are converted. */
    UNIX_TIME_ZONE,
    /** A BOOLEAN. */
    UTF8_MODE,
    /** An INT, the id of the coordinator's process. */
    PROCESS,
    /** A STRING, as are those below. */
    DATABASE,
    USER,
    CONNECTED_USER,
    SESSION,
    COORDINATOR;

    public Value valueIn(Settings settings) {
        return switch (this) {
            case START -> {
                Instant start = settings.start().toInstant().truncatedTo(ChronoUnit.MICROS);
                yield new Value.OfWide(start.getEpochSecond(), start.getNano());
            }
            case TIME_ZONE -> Value.ofText(settings.start().getZone().getId());
            case UNIX_TIME_ZONE -> settings.localUnixTime() ? TIME_ZONE.valueIn(settings) : Value.ofText("UTC");
            case UTF8_MODE -> settings.utf8Mode() ? Value.TRUE : Value.FALSE;
            case PROCESS -> new Value.OfLong(ProcessHandle.current().pid());
            case DATABASE -> Value.ofText(settings.database());
            case USER -> Value.ofText(settings.user());
            case CONNECTED_USER -> Value.ofText(settings.connectedUser());
            case SESSION -> Value.ofText(settings.session());
            case COORDINATOR -> Value.ofText(settings.coordinator());
        };
    }
}
