package io.nyala.catalogd.write;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.table.TableName;
import io.nyala.proto.JournalProto.Journal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.apache.hadoop.fs.Path;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Gives out the turns at a table's directory, and clears away what writes that no longer run have left in it. */
final class Recovery {
    private static final Logger log = LoggerFactory.getLogger(Recovery.class);

    /** An area that has been watched for this many sweeps is from then on only part of one in as many. */
    private static final int EAGER_SWEEPS = 30;

    private final Settler settler;
    private final String address;
    /** By the path alone: several tables, and several spellings of a host, may stand for one directory. */
    private final LoadingCache<String, Lock> turns =
            Caffeine.newBuilder().weakValues().build(_ -> new ReentrantLock());
    /** The commits that threads of this process run now. One may be seen out of turn, through a symbolic link. */
    private final Set<String> running = ConcurrentHashMap.newKeySet();
    /** The areas that were not empty when last seen. Losing this only puts off their cleaning to the next access. */
    private final Map<Path, Watched> watched = new ConcurrentHashMap<>();

    private record Watched(TableName table, WriteArea area, AtomicInteger sweeps) {}

    Recovery(Settler settler, String address) {
        this.settler = settler;
        this.address = address;
    }

    <T> T inTurn(WriteArea area, Supplier<T> work) {
        Lock turn = turnAt(area);
        turn.lock();
        try {
            return work.get();
        } finally {
            turn.unlock();
        }
    }

    private Lock turnAt(WriteArea area) {
        return turns.get(area.location().toUri().getPath());
    }

    void whileRunning(String id, Runnable commit) {
        running.add(id);
        try {
            commit.run();
        } finally {
            running.remove(id);
        }
    }

    void watch(TableName table, WriteArea area) {
        watched.put(area.location(), new Watched(table, area, new AtomicInteger()));
    }

    /** Settles the commits that it can, and returns the others. The caller has the turn. */
    List<PendingCommit> recover(TableName table, WriteArea area) {
        List<Traces> all = area.list();
        if (all.isEmpty()) {
            watched.remove(area.location());
        } else if (!watched.containsKey(area.location())) {
            watch(table, area);
        }
        List<PendingCommit> pending = new ArrayList<>();
        for (Traces traces : all) {
            if (traces.isPending()) {
                settle(table, area, traces).ifPresent(pending::add);
            } else if (traces.isAbandoned()) {
                erase(area, traces);
            }
        }
        return pending;
    }

    private Optional<PendingCommit> settle(TableName table, WriteArea area, Traces traces) {
        Phase phase = traces.phase().orElseThrow();
        Journal journal = area.read(traces.id(), phase);
        // Two active processes never have one address, so a commit with this one that does not run here is over.
        boolean isOver = journal.getCatalogd().equals(address) ? !running.contains(traces.id()) : traces.isAbandoned();
        if (!isOver) {
            return Optional.of(new PendingCommit(
                    traces.id(), phase, journal, "the catalogd at " + journal.getCatalogd() + " is committing it"));
        }
        try {
            log.info("Settling {}", area.journal(traces.id(), phase));
            settler.settleFound(area, traces, journal, table);
        } catch (NyalaException e) {
            log.warn("Cannot settle {} yet: {}", area.journal(traces.id(), phase), e.getMessage());
            return area.find(traces.id())
                    .flatMap(Traces::phase)
                    .filter(Phase::isPending)
                    .map(now -> new PendingCommit(traces.id(), now, journal, e.detail()));
        }
        if (traces.isAbandoned()) {
            area.find(traces.id()).ifPresent(receipt -> erase(area, receipt));
        }
        return Optional.empty();
    }

    /** Leftovers are hidden, so a failure here keeps nobody from using the table. */
    private static void erase(WriteArea area, Traces traces) {
        try {
            area.erase(traces);
        } catch (NyalaException e) {
            log.warn("Cannot delete what the write {} left: {}", traces.id(), e.getMessage());
        }
    }

    /** Looks again at each watched area that nobody is using. */
    void sweep() {
        for (Watched next : List.copyOf(watched.values())) {
            Lock turn = turnAt(next.area());
            int sweeps = next.sweeps().incrementAndGet();
            if ((sweeps < EAGER_SWEEPS || sweeps % EAGER_SWEEPS == 0) && turn.tryLock()) {
                try {
                    recover(next.table(), next.area());
                } catch (RuntimeException e) {
                    log.warn("Cannot clean up after the writes of {}: {}", next.table(), e.getMessage());
                } finally {
                    turn.unlock();
                }
            }
        }
    }
}
