package io.nyala.columns;

import io.nyala.columns.memory.MemoryAccount;
import io.nyala.metadata.type.SqlType;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Copies values into growing arrays of its own, which it counts in a memory account. */
public abstract sealed class VectorBuilder
        permits LongBuilder, DoubleBuilder, WideBuilder, BytesBuilder, ListBuilder, StructBuilder {
    final MemoryAccount memory;
    int size;
    private int capacity;
    private boolean @Nullable [] nulls;
    private int[] entries = new int[0];

    VectorBuilder(MemoryAccount memory) {
        this.memory = memory;
    }

    /** A builder for a bounded number of rows, whose memory is not counted. */
    public static VectorBuilder of(SqlType type) {
        return of(type, MemoryAccount.UNCOUNTED);
    }

    public static VectorBuilder of(SqlType type, MemoryAccount memory) {
        return switch (type.kind()) {
            case ARRAY, MAP -> new ListBuilder(of(type.elementType(), memory), memory);
            case STRUCT ->
                new StructBuilder(
                        type.fields().stream()
                                .map(field -> of(field.type(), memory))
                                .toList(),
                        memory);
            default -> of(Layout.of(type), memory);
        };
    }

    /** A builder for values of the same type as those of {@code model}. */
    public static VectorBuilder like(Vector model, MemoryAccount memory) {
        return switch (model) {
            case DictionaryVector coded -> like(coded.dictionary(), memory);
            case ConstantVector constant -> like(constant.value(), memory);
            case ListVector lists -> new ListBuilder(like(lists.elements(), memory), memory);
            case StructVector structs ->
                new StructBuilder(
                        structs.fields().stream()
                                .map(field -> like(field, memory))
                                .toList(),
                        memory);
            case FlatVector scalars -> of(scalars.layout(), memory);
        };
    }

    /** A copy that shares nothing with its source, and whose memory is not counted. */
    public static FlatVector copyOf(Vector source) {
        VectorBuilder builder = like(source, MemoryAccount.UNCOUNTED);
        builder.append(source);
        return builder.build();
    }

    /** A builder for a bounded number of scalars, whose memory is not counted. */
    public static VectorBuilder of(Layout layout) {
        return of(layout, MemoryAccount.UNCOUNTED);
    }

    /** A builder for scalars. A layout says too little of a nested type. */
    public static VectorBuilder of(Layout layout, MemoryAccount memory) {
        return switch (layout) {
            case LONG -> new LongBuilder(memory);
            case DOUBLE -> new DoubleBuilder(memory);
            case WIDE -> new WideBuilder(memory);
            case BYTES -> new BytesBuilder(memory);
            case LIST, STRUCT -> throw Layout.notScalar();
        };
    }

    public final int size() {
        return size;
    }

    /** The rows so far. The vector shares the builder's arrays: later appends leave it intact, a clear does not. */
    public abstract FlatVector build();

    /** Forgets the rows, and keeps the arrays for the next ones. */
    public void clear() {
        size = 0;
        if (nulls != null) {
            memory.release(nulls.length);
            nulls = null;
        }
    }

    public final void append(Value value) {
        reserveRows(1);
        if (value.isNull()) {
            markableNulls()[size] = true;
            putNull();
        } else {
            put(value);
        }
        size++;
    }

    public final void append(Vector source) {
        append(source, 0, source.size());
    }

    /** Appends {@code count} consecutive rows. */
    public final void append(Vector source, int from, int count) {
        switch (source) {
            case FlatVector flat -> {
                reserveRows(count);
                boolean[] sourceNulls = flat.nulls();
                if (sourceNulls != null) {
                    System.arraycopy(sourceNulls, from, markableNulls(), size, count);
                }
                putRange(flat, from, count);
                size += count;
            }
            case DictionaryVector coded -> appendRows(coded.dictionary(), coded.ids(), from, count);
            case ConstantVector constant -> appendRepeated(constant.value(), count);
        }
    }

    /** Appends the rows {@code rows[from]} to {@code rows[from + count - 1]}. */
    public final void appendRows(Vector source, int[] rows, int from, int count) {
        switch (source) {
            case FlatVector flat -> {
                reserveRows(count);
                boolean[] sourceNulls = flat.nulls();
                if (sourceNulls != null) {
                    boolean[] marks = markableNulls();
                    for (int i = 0; i < count; i++) {
                        marks[size + i] = sourceNulls[rows[from + i]];
                    }
                }
                putRows(flat, rows, from, count);
                size += count;
            }
            case DictionaryVector coded -> {
                int[] ids = coded.ids();
                int[] chosen = entries(count);
                for (int i = 0; i < count; i++) {
                    chosen[i] = ids[rows[from + i]];
                }
                appendRows(coded.dictionary(), chosen, 0, count);
            }
            case ConstantVector constant -> appendRepeated(constant.value(), count);
        }
    }

    private void appendRepeated(FlatVector value, int count) {
        int[] zeros = entries(count);
        Arrays.fill(zeros, 0, count, 0);
        appendRows(value, zeros, 0, count);
    }

    private int[] entries(int count) {
        if (entries.length < count) {
            entries = new int[count];
        }
        return entries;
    }

    /** Makes room for {@code count} more rows. */
    public final void reserveRows(int count) {
        if ((long) size + count > capacity) {
            int grown = memory.grownLength(capacity, (long) size + count);
            memory.reserve((long) (grown - capacity) * (bytesPerRow() + (nulls == null ? 0 : 1)));
            resize(grown);
            if (nulls != null) {
                nulls = Arrays.copyOf(nulls, grown);
            }
            capacity = grown;
        }
    }

    /** Makes room for so many more bytes of strings, if it holds strings. */
    public void reserveText(long bytes) {}

    private boolean[] markableNulls() {
        if (nulls == null) {
            memory.reserve(capacity);
            nulls = new boolean[capacity];
        }
        return nulls;
    }

    final boolean @Nullable [] nulls() {
        return nulls;
    }

    abstract int bytesPerRow();

    abstract void resize(int rows);

    // The put methods write from position `size` on, for which there is room, and leave `size` as it is.

    abstract void put(Value value);

    void putNull() {}

    abstract void putRange(FlatVector source, int from, int count);

    abstract void putRows(FlatVector source, int[] rows, int from, int count);
}
