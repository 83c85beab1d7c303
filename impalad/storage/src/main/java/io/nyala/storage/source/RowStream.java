package io.nyala.storage.source;

import io.nyala.columns.Batch;
import io.nyala.storage.format.Constraint;
import io.nyala.storage.format.ReadOptions;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The rows of a region or a tablet, as its server sends them. Calls block, and come from one thread at a time. */
public interface RowStream extends AutoCloseable {
    /**
     * What one scan wants of the stream.
     *
     * @param columns positions among the format's columns, each once; none if only the number of rows matters
     * @param constraints what filters and joins are known to want by now. The stream need not heed them
     * @param counters gives a counter of the profile by its name
     */
    record Request(
            List<Integer> columns,
            List<Constraint> constraints,
            ReadOptions options,
            Consumer<String> warnings,
            Function<String, LongAdder> counters) {}

    /**
     * The next rows, or null at the end. A batch has any number of rows, best about a megabyte of them, and a flat
     * vector for each of the request's columns. It is the caller's to keep, so its arrays must not be used again.
     * The thread is interrupted if the scan ends meanwhile.
     */
    @Nullable
    Batch next();

    /** Called once in any case, never during {@link #next}, and on a thread that nobody waits for. */
    @Override
    void close();
}
