package io.nyala.server.history;

import static java.util.Objects.requireNonNull;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.nyala.daemon.flag.ByteSize;
import io.nyala.daemon.flag.Flag;
import io.nyala.daemon.flag.Flags;
import io.nyala.server.audit.AuditLog;
import io.nyala.server.profile.Submission;
import io.nyala.server.session.QueryOptions;
import io.nyala.server.session.Session;
import java.time.Instant;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.UUID;

/** A coordinator's statements: those that run, and the latest that have ended. Any thread may call it. */
public final class QueryLog {
    private static final int MAX_SQL_CHARS = 256 * 1024;

    private static final Flag<Integer> SIZE = Flag.integer(
            "query_log_size",
            200,
            -1,
            Integer.MAX_VALUE,
            "How many ended statements to keep for the web UI. -1 is any number.");
    private static final Flag<ByteSize> SIZE_IN_BYTES = Flag.size(
            "query_log_size_in_bytes",
            "3%",
            "About how much memory those may take, as a size or as a share of the heap.");
    public static final List<Flag<?>> FLAGS = List.of(SIZE, SIZE_IN_BYTES);

    private record Entry(Trace trace, long bytes) {}

    private final int maxCount;
    private final long maxBytes;
    private final AuditLog audit;
    private final StatementMetrics metrics;
    private final SequencedMap<String, Trace> running = new LinkedHashMap<>();
    private final SequencedMap<String, Entry> finished = new LinkedHashMap<>();
    private long bytes;

    public QueryLog(int maxCount, long maxBytes, AuditLog audit, MeterRegistry registry) {
        this.maxCount = maxCount;
        this.maxBytes = maxBytes;
        this.audit = audit;
        metrics = new StatementMetrics(
                registry,
                state -> running().stream()
                        .filter(trace -> trace.state() == state)
                        .count());
        Gauge.builder("query.log.bytes", this::bytes).register(registry);
    }

    public static QueryLog of(Flags flags, AuditLog audit, MeterRegistry registry) {
        long bytes = flags.get(SIZE_IN_BYTES).resolve(Runtime.getRuntime().maxMemory());
        return new QueryLog(flags.get(SIZE) < 0 ? Integer.MAX_VALUE : flags.get(SIZE), bytes, audit, registry);
    }

    /** Notes a statement that is yet to be parsed. The caller must see to its end. */
    public Recorder begin(String sql, Session session, QueryOptions options) {
        String shown = Redaction.ofSql(sql);
        Trace trace = new Trace(new Submission(
                idOf(UUID.randomUUID()),
                session.user(),
                session.identity().connectedUser(),
                session.identity().address(),
                idOf(session.id()),
                session.database(),
                Redaction.cut(shown, MAX_SQL_CHARS),
                options,
                Instant.now()));
        synchronized (this) {
            running.put(trace.id(), trace);
        }
        return new Recorder(trace, shown, /* hasSecrets= */ !shown.equals(sql), this, metrics, audit);
    }

    /** As Impala writes the ids of queries and sessions. */
    public static String idOf(UUID id) {
        HexFormat hex = HexFormat.of();
        return hex.toHexDigits(id.getMostSignificantBits()) + ":" + hex.toHexDigits(id.getLeastSignificantBits());
    }

    /** The newest first. */
    public synchronized List<Trace> running() {
        return List.copyOf(running.sequencedValues().reversed());
    }

    /** The last to end comes first. */
    public synchronized List<Trace> finished() {
        return finished.sequencedValues().reversed().stream().map(Entry::trace).toList();
    }

    public synchronized Optional<Trace> find(String id) {
        return Optional.ofNullable(running.get(id))
                .or(() -> Optional.ofNullable(finished.get(id)).map(Entry::trace));
    }

    synchronized void ended(Trace trace) {
        running.remove(trace.id());
        finished.put(trace.id(), new Entry(trace, 0));
        evict();
    }

    /** What an ended statement holds is known once all of its hosts have reported. One that is too large goes alone. */
    synchronized void weigh(Trace trace, long weight) {
        if (weight > maxBytes) {
            finished.remove(trace.id());
        } else if (finished.replace(trace.id(), new Entry(trace, weight)) != null) {
            bytes += weight;
            evict();
        }
    }

    private void evict() {
        while (finished.size() > maxCount || bytes > maxBytes) {
            bytes -= requireNonNull(finished.pollFirstEntry()).getValue().bytes();
        }
    }

    private synchronized long bytes() {
        return bytes;
    }
}
