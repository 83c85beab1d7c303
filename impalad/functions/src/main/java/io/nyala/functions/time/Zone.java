package io.nyala.functions.time;

import io.nyala.functions.call.Text;
import io.nyala.functions.call.Timestamp;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A time zone as arrays of its transitions, so that a conversion makes no object. Times are seconds since 1970. */
final class Zone {
    /** The calendar repeats after 400 years, and with it the transitions that a zone's last rules give. */
    private static final long CYCLE = 146_097L * Timestamp.SECONDS_PER_DAY;

    private static final long LAST_CYCLE_START =
            Instant.parse("2200-01-01T00:00:00Z").getEpochSecond();
    private static final long TABLE_END = LAST_CYCLE_START + CYCLE + 2L * Timestamp.SECONDS_PER_DAY;
    private static final Map<ZoneId, Zone> REGIONS = new ConcurrentHashMap<>();

    private final long[] transitions;
    /** For each transition, the later of the two times that clocks show at it. */
    private final long[] localTransitions;
    /** The offset before each transition, and after the last. */
    private final int[] offsets;

    private final @Nullable String warning;

    private Zone(ZoneId id, @Nullable String warning) {
        this.warning = warning;
        ZoneRules rules = id.getRules();
        List<ZoneOffsetTransition> changes = Stream.iterate(
                        rules.nextTransition(Instant.EPOCH.minusSeconds(2 * CYCLE)),
                        change -> change != null && change.toEpochSecond() < TABLE_END,
                        change -> rules.nextTransition(change.getInstant()))
                .toList();
        offsets = IntStream.concat(
                        changes.stream()
                                .mapToInt(change -> change.getOffsetBefore().getTotalSeconds()),
                        IntStream.of(rules.getOffset(Instant.ofEpochSecond(TABLE_END))
                                .getTotalSeconds()))
                .toArray();
        transitions =
                changes.stream().mapToLong(ZoneOffsetTransition::toEpochSecond).toArray();
        localTransitions = new long[transitions.length];
        Arrays.setAll(localTransitions, i -> transitions[i] + Math.max(offsets[i], offsets[i + 1]));
    }

    /** The zone of that name, or else UTC with a {@link #warning}. */
    static Zone named(Text name) {
        try {
            ZoneId id = idOf(name);
            return id.getRules().isFixedOffset()
                    ? new Zone(id, null)
                    : REGIONS.computeIfAbsent(id, _ -> new Zone(id, null));
        } catch (DateTimeException _) {
            return new Zone(ZoneOffset.UTC, "the unknown time zone " + name.quoted() + " counts as UTC");
        }
    }

    static ZoneId idOf(Text name) {
        return ZoneId.of(name.toString(), ZoneId.SHORT_IDS);
    }

    @Nullable
    String warning() {
        return warning;
    }

    /** What the zone's clocks show at an instant. Any number will do. */
    long toLocal(long instant) {
        long bounded = Math.clamp(instant, 2 * Timestamp.MIN_SECONDS, 2 * Timestamp.MAX_SECONDS);
        return bounded + offsets[countUpTo(transitions, inTable(bounded))];
    }

    /** The first instant at which clocks show this time; for one that they skip, the instant at which they do. */
    long firstInstant(long local) {
        long time = inTable(local);
        int period = countUpTo(localTransitions, time);
        long instant = time - offsets[period];
        return local - time + (period < transitions.length ? Math.min(instant, transitions[period]) : instant);
    }

    /** As {@link #firstInstant}, but the last. */
    long lastInstant(long local) {
        long time = inTable(local);
        int period = countUpTo(localTransitions, time);
        boolean repeats = period < transitions.length && time - offsets[period + 1] >= transitions[period];
        return repeats ? local - offsets[period + 1] : firstInstant(local);
    }

    private static long inTable(long time) {
        return time < LAST_CYCLE_START ? time : LAST_CYCLE_START + (time - LAST_CYCLE_START) % CYCLE;
    }

    private static int countUpTo(long[] sorted, long time) {
        int found = Arrays.binarySearch(sorted, time);
        return found >= 0 ? found + 1 : -found - 1;
    }
}
