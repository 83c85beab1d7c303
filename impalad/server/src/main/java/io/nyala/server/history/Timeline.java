package io.nyala.server.history;

import io.nyala.server.profile.Phase;
import io.nyala.server.profile.QueryReport;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The phases and retries of one statement. Its trace's lock guards it. */
final class Timeline {
    /** A statement that keeps trying would add to them for as long as it does. The last phase then takes the rest. */
    private static final int MAX_ENTRIES = 64;

    private record Mark(Phase.Kind kind, Duration at) {}

    private final long origin = System.nanoTime();
    private final List<Mark> marks = new ArrayList<>(List.of(new Mark(Phase.Kind.PARSING, Duration.ZERO)));
    private final List<QueryReport.Retry> retries = new ArrayList<>();
    private Phase.Kind current = Phase.Kind.PARSING;
    private Duration clientWait = Duration.ZERO;
    private @Nullable Duration idleSince;
    private @Nullable Duration end;

    long origin() {
        return origin;
    }

    Duration elapsed() {
        return end != null ? end : Duration.ofNanos(System.nanoTime() - origin);
    }

    Phase.Kind current() {
        return current;
    }

    void enter(Phase.Kind kind) {
        if (end == null && kind != current) {
            current = kind;
            if (marks.size() < MAX_ENTRIES) {
                marks.add(new Mark(kind, elapsed()));
            }
        }
    }

    void retry(String reason) {
        if (end == null && retries.size() < MAX_ENTRIES) {
            retries.add(new QueryReport.Retry(elapsed(), reason));
        }
    }

    void awaitClient() {
        clientWait = clientWait();
        idleSince = elapsed();
    }

    void hearClient() {
        clientWait = clientWait();
        idleSince = null;
    }

    Duration clientWait() {
        return idleSince == null ? clientWait : clientWait.plus(elapsed().minus(idleSince));
    }

    void end() {
        end = elapsed();
    }

    List<Phase> phases() {
        List<Phase> phases = new ArrayList<>();
        for (int i = 0; i < marks.size(); i++) {
            Mark mark = marks.get(i);
            phases.add(new Phase(
                    mark.kind(),
                    mark.at(),
                    i + 1 < marks.size() ? marks.get(i + 1).at() : elapsed()));
        }
        return phases;
    }

    List<QueryReport.Retry> retries() {
        return List.copyOf(retries);
    }
}
