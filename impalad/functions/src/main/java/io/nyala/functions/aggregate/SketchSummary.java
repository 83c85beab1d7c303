package io.nyala.functions.aggregate;

import io.nyala.columns.FlatVector;
import io.nyala.columns.Value;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.functions.sketch.Sketch;
import java.nio.ByteBuffer;
import java.util.function.Function;

/** A group's sketch. The library allocates by itself, so memory is reserved just after it has grown. */
final class SketchSummary<S extends Sketch> implements Summary {
    interface Feed<S> {
        void add(S sketch, FlatVector values, int row);
    }

    private final S sketch;
    private final Feed<S> feed;
    private final Function<S, Value> reader;
    private final Value emptyResult;
    private final MemoryAccount memory;
    private long reserved;

    SketchSummary(S sketch, Feed<S> feed, Function<S, Value> reader, Value emptyResult, MemoryAccount memory) {
        this.sketch = sketch;
        this.feed = feed;
        this.reader = reader;
        this.emptyResult = emptyResult;
        this.memory = memory;
    }

    @Override
    public void add(FlatVector[] arguments, int row) {
        feed.add(sketch, arguments[0], row);
        reserve();
    }

    @Override
    public void merge(ByteBuffer state) {
        byte[] bytes = new byte[state.remaining()];
        state.get(bytes);
        sketch.merge(bytes);
        reserve();
    }

    private void reserve() {
        long needed = sketch.heapBytes();
        if (needed > reserved) {
            memory.reserve(needed - reserved);
            reserved = needed;
        }
    }

    @Override
    public ByteBuffer state() {
        byte[] bytes = sketch.isEmpty() ? new byte[0] : sketch.toBytes();
        return ByteBuffer.wrap(bytes).position(bytes.length);
    }

    @Override
    public Value result() {
        return sketch.isEmpty() ? emptyResult : reader.apply(sketch);
    }
}
