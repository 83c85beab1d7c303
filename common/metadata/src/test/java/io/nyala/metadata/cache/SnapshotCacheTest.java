package io.nyala.metadata.cache;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.table.FileFormat;
import io.nyala.metadata.table.TableDescriptor;
import io.nyala.metadata.table.TableName;
import io.nyala.metadata.table.TableSnapshot;
import io.nyala.metadata.wire.CatalogScopes;
import io.nyala.proto.CatalogProto.CatalogChange;
import io.nyala.proto.CatalogProto.CatalogScope;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.LongConsumer;
import org.junit.jupiter.api.Test;

class SnapshotCacheTest {
    private static final TableName SALES = new TableName("shop", "sales");
    private static final TableName STAFF = new TableName("office", "staff");

    private final AtomicLong loads = new AtomicLong();

    @Test
    void aChangeDropsOnlyOlderCopiesInItsScope() throws Exception {
        SnapshotCache cache = cache(_ -> {});
        assertThat(List.of(version(cache, SALES), version(cache, STAFF))).containsExactly(1L, 2L);

        cache.apply(change("first", 0, CatalogScopes.EVERYTHING));
        cache.apply(change("first", 9, CatalogScopes.of(new TableName("shop", "staff"))));
        assertThat(List.of(version(cache, SALES), version(cache, STAFF))).containsExactly(1L, 2L);

        cache.apply(change("first", 9, CatalogScopes.ofDatabase("shop")));
        assertThat(List.of(version(cache, SALES), version(cache, STAFF))).containsExactly(3L, 2L);
    }

    @Test
    void versionsOfAnotherServiceDoNotCompare() throws Exception {
        SnapshotCache cache = cache(_ -> {});
        cache.get(SALES);
        cache.apply(change("second", 0, CatalogScopes.EVERYTHING));
        assertThat(version(cache, SALES)).isEqualTo(2);
    }

    @Test
    void aSlowLoadDelaysNoOtherAndIsNotKeptOnceOvertaken() throws Exception {
        Semaphore started = new Semaphore(0);
        Semaphore finish = new Semaphore(0);
        SnapshotCache cache = cache(load -> {
            if (load == 1) {
                started.release();
                finish.acquireUninterruptibly();
            }
        });
        FutureTask<Long> slow = new FutureTask<>(() -> version(cache, SALES));
        Thread.startVirtualThread(slow);
        started.acquire();

        assertThat(version(cache, STAFF)).isEqualTo(2);
        cache.apply(change("first", 2, CatalogScopes.of(SALES)));
        assertThat(version(cache, SALES)).isEqualTo(3);
        finish.release();

        assertThat(slow.get()).isEqualTo(1);
        assertThat(version(cache, SALES)).isEqualTo(3);
    }

    @Test
    void lateNewsOfAnOlderChangeDoesNotWasteALoad() throws Exception {
        AtomicReference<SnapshotCache> cache = new AtomicReference<>();
        cache.set(cache(_ -> cache.get().apply(change("first", 0, CatalogScopes.EVERYTHING))));

        assertThat(List.of(version(cache.get(), SALES), version(cache.get(), SALES)))
                .containsExactly(1L, 1L);
    }

    @Test
    void aFailureIsNotRemembered() throws Exception {
        SnapshotCache cache = cache(load -> {
            if (load == 1) {
                throw new NyalaException(ErrorCode.UNKNOWN_TABLE, "not yet");
            }
        });
        assertThatThrownBy(() -> cache.get(SALES)).hasMessage("UNKNOWN_TABLE: not yet");
        assertThat(version(cache, SALES)).isEqualTo(2);
    }

    /** A table's version is the number of the load that gave it. */
    private SnapshotCache cache(LongConsumer duringLoad) {
        return new SnapshotCache(1 << 20, name -> {
            long load = loads.incrementAndGet();
            duringLoad.accept(load);
            TableDescriptor table = new TableDescriptor(
                    name,
                    load,
                    List.of(),
                    List.of(),
                    "",
                    FileFormat.ORC,
                    Map.of(),
                    OptionalLong.empty(),
                    Optional.empty());
            return new TableSnapshot("first", table, List.of());
        });
    }

    private static long version(SnapshotCache cache, TableName name) throws InterruptedException {
        return cache.get(name).table().version();
    }

    private static CatalogChange change(String service, long version, CatalogScope scope) {
        return CatalogChange.newBuilder()
                .setServiceId(service)
                .setVersion(version)
                .setScope(scope)
                .build();
    }
}
