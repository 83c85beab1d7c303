package io.nyala.catalogd.write;

import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.log.QueryTag;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Makes file-system calls many at a time. After a failure it starts no more, but waits for those under way and
 * interrupts none: an undo must not race a step that it undoes.
 */
final class Parallel {
    private static final int CALLS_AT_ONCE = 32;

    private Parallel() {}

    static <T> void forEach(Collection<T> items, Consumer<T> step) {
        List<T> all = new ArrayList<>(items);
        AtomicInteger next = new AtomicInteger();
        AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
        Runnable work = () -> {
            try {
                for (int i = next.getAndIncrement();
                        i < all.size() && failure.get() == null;
                        i = next.getAndIncrement()) {
                    step.accept(all.get(i));
                }
            } catch (RuntimeException | Error e) {
                failure.compareAndSet(null, e);
            }
        };
        try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            for (int i = 0; i < Math.min(CALLS_AT_ONCE, all.size()); i++) {
                threads.execute(QueryTag.carry(work));
            }
        }
        Throwable first = failure.get();
        if (first != null) {
            throw NyalaException.from(first);
        }
    }

    static <T, R> List<R> map(List<T> items, Function<T, R> step) {
        AtomicReferenceArray<R> results = new AtomicReferenceArray<>(items.size());
        forEach(IntStream.range(0, items.size()).boxed().toList(), i -> results.set(i, step.apply(items.get(i))));
        return IntStream.range(0, items.size()).mapToObj(results::get).toList();
    }
}
