package io.nyala.catalogd.cache;

import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.log.QueryTag;
import io.nyala.metadata.table.TableName;
import io.nyala.metadata.table.TableOutline;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one table's outline current. Changes are only noted, and are read when the outline is next wanted. One reading
 * runs at a time, on a thread of its own, and is shared by all who wait.
 */
final class TrackedTable {
    /** How long a query waits for a look at the metastore when no change is known. */
    private static final Duration PATIENCE = Duration.ofSeconds(2);
    /** How long coordinators go on with a doubtful outline before they ask again. */
    private static final Duration DOUBT_INTERVAL = Duration.ofSeconds(1);

    /** @param onRead is told of each outline that is to be kept, and of each table that is gone or broken */
    record Context(
            OutlineReader reader,
            ChangeLog changes,
            Freshness freshness,
            BiConsumer<TrackedTable, Optional<TableOutline>> onRead) {}

    /** @param doubt why it could not be made sure of */
    record View(Reading reading, long validUntil, Optional<String> doubt) {}

    /** The times are those at which the readings began. */
    private record State(Reading reading, long readAt, long polledAt, Duration pollTime) {}

    private record Update(long startedAt, CompletableFuture<@Nullable Void> end) {}

    final TableName name;
    /** Held while partitions are listed again, so that coordinators who ask together share the work. */
    final Lock relisting = new ReentrantLock(/* fair= */ true);

    private final Context context;
    private final PendingChanges pending = new PendingChanges();
    private @Nullable State state;
    private @Nullable Update update;
    private String ownWrite = "";
    private boolean isInOutage;
    private TableStatus.Loads loads = TableStatus.Loads.NONE;

    TrackedTable(TableName name, Context context) {
        this.name = name;
        this.context = context;
    }

    synchronized void note(long version, TableChange change, boolean isCertain) {
        pending.add(version, change, isCertain);
    }

    synchronized void noteOwnWrite(long version, TableChange change, String writeId) {
        pending.add(version, change, /* isCertain= */ true);
        ownWrite = writeId;
    }

    /**
     * An outline with every change that has been noted by now. If the metastore gives no answer and no change is
     * certain, it is the last one, with a doubt.
     *
     * @param recheck whether to compare the definition with the metastore's even if that is not due
     */
    View current(boolean recheck) {
        long askedAt = System.nanoTime();
        long wanted;
        synchronized (this) {
            wanted = pending.lastVersion();
        }
        while (true) {
            Update running;
            Optional<State> fallBack;
            boolean isPatient;
            synchronized (this) {
                if (state != null
                        && state.reading().table().version() > wanted
                        && askedAt - validUntil(state) <= 0
                        && (!recheck || askedAt - state.readAt() <= 0)) {
                    return new View(state.reading(), validUntil(state), Optional.empty());
                }
                running = update == null ? start() : update;
                fallBack = Optional.ofNullable(state).filter(_ -> !pending.isAnyCertain());
                isPatient = wanted != 0 && !isInOutage;
            }
            Optional<String> doubt = await(running, askedAt, fallBack, isPatient);
            if (doubt.isPresent()) {
                return new View(fallBack.orElseThrow().reading(), System.nanoTime() + DOUBT_INTERVAL.toNanos(), doubt);
            }
        }
    }

    /** Empty unless it has been loaded. */
    synchronized Optional<TableStatus> status() {
        return Optional.ofNullable(state)
                .map(known -> new TableStatus(
                        known.reading().outline(),
                        standing(known),
                        Duration.ofNanos(System.nanoTime() - known.readAt()),
                        context.freshness().ofFiles(known.reading().table().location()),
                        loads));
    }

    private TableStatus.State standing(State known) {
        if (isInOutage) {
            return TableStatus.State.DOUBTFUL;
        } else if (update != null) {
            return TableStatus.State.LOADING;
        } else if (pending.lastVersion() != 0) {
            return TableStatus.State.CHANGED;
        }
        return System.nanoTime() - validUntil(known) > 0 ? TableStatus.State.DUE : TableStatus.State.FRESH;
    }

    private long validUntil(State known) {
        return known.polledAt()
                + context.freshness()
                        .ofOutline(known.reading().table(), known.pollTime())
                        .toNanos();
    }

    /** Gives the reason to fall back, if there is one. */
    private Optional<String> await(Update running, long askedAt, Optional<State> fallBack, boolean isPatient) {
        try {
            if (fallBack.isEmpty() || isPatient) {
                running.end().get();
            } else {
                long allowed =
                        PATIENCE.plus(fallBack.get().pollTime().multipliedBy(2)).toNanos();
                running.end().get(running.startedAt() + allowed - System.nanoTime(), TimeUnit.NANOSECONDS);
            }
            return Optional.empty();
        } catch (TimeoutException _) {
            return Optional.of("the metastore has not answered in time");
        } catch (ExecutionException e) {
            NyalaException failure = NyalaException.from(e);
            boolean isOutage = failure.code().isCatalogOutage();
            if (isOutage && fallBack.isPresent()) {
                return Optional.of(failure.detail());
            } else if (isOutage || running.startedAt() - askedAt >= 0) {
                throw failure;
            }
            // The table may have been made or mended since that reading began.
            return Optional.empty();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new NyalaException(ErrorCode.CANCELLED, "the load of " + name + " was interrupted", e);
        }
    }

    private Update start() {
        Update started = new Update(System.nanoTime(), new CompletableFuture<>());
        update = started;
        Thread.ofVirtual().name("load " + name).start(QueryTag.carry(() -> {
            try {
                read(started.startedAt());
                started.end().complete(null);
            } catch (RuntimeException | Error e) {
                fail(NyalaException.from(e));
                started.end().completeExceptionally(e);
            }
        }));
        return started;
    }

    private void read(long startedAt) {
        // Every change with a lower version has been noted by now.
        long version = context.changes().nextVersion();
        Optional<State> before;
        OutlineReader.Task task;
        synchronized (this) {
            before = Optional.ofNullable(state);
            boolean polls = state == null || startedAt - validUntil(state) > 0;
            task = new OutlineReader.Task(name, version, before.map(State::reading), pending.merged(), polls, ownWrite);
        }
        Reading reading = context.reader().read(task);
        boolean isPlainPoll = task.polls() && task.change().isEmpty() && before.isPresent();
        Duration pollTime = isPlainPoll && reading.table().version() != version
                ? Duration.ofNanos(System.nanoTime() - startedAt)
                : before.map(State::pollTime).orElse(Duration.ZERO);
        context.onRead().accept(this, Optional.of(reading.outline()));
        synchronized (this) {
            state = new State(
                    reading,
                    startedAt,
                    task.polls() ? startedAt : before.orElseThrow().polledAt(),
                    pollTime);
            if (reading.table().version() == version) {
                loads = loads.and(Duration.ofNanos(System.nanoTime() - startedAt));
            }
            pending.removeUpTo(version);
            isInOutage = false;
            update = null;
        }
    }

    private synchronized void fail(NyalaException failure) {
        update = null;
        isInOutage = failure.code().isCatalogOutage();
        if (!isInOutage) {
            state = null;
            context.onRead().accept(this, Optional.empty());
        }
    }
}
