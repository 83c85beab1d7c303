package io.nyala.functions.aggregate;

import com.google.protobuf.ByteString;
import io.nyala.columns.BytesVector;
import io.nyala.columns.DoubleVector;
import io.nyala.columns.FlatVector;
import io.nyala.columns.Layout;
import io.nyala.columns.LongVector;
import io.nyala.columns.NestedVector;
import io.nyala.columns.Value;
import io.nyala.columns.WideVector;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.functions.ValueText;
import io.nyala.functions.call.TextBuilder;
import io.nyala.functions.scalar.NumberText;
import io.nyala.metadata.type.SqlType;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;

/**
 * A uniform sample. Each value draws a random ticket and those with the lowest tickets are kept, so that samples of
 * inputs of any sizes merge into a uniform one. A value is kept in two longs, and so a string is cut, as in Impala.
 */
final class Reservoir implements Summary {
    enum Report {
        SAMPLE,
        MEDIAN,
        HISTOGRAM
    }

    private static final int CAPACITY = 20_000;
    private static final int BUCKETS = 100;
    private static final int MAX_STRING_BYTES = 10;
    private static final int LONGS_PER_ENTRY = 3;

    private final SqlType type;
    private final Report report;
    private final MemoryAccount memory;
    // A ticket and the two halves of its value.
    private long[] entries = new long[0];
    private int size;
    private long highestTicket = Long.MAX_VALUE;

    Reservoir(SqlType type, Report report, MemoryAccount memory) {
        this.type = type;
        this.report = report;
        this.memory = memory;
    }

    @Override
    public void add(FlatVector[] arguments, int row) {
        long ticket = ThreadLocalRandom.current().nextLong();
        if (ticket > highestTicket) {
            return;
        }
        switch (arguments[0]) {
            case LongVector longs -> keep(ticket, 0, longs.values()[row]);
            case DoubleVector doubles -> keep(ticket, 0, Double.doubleToLongBits(doubles.values()[row]));
            case WideVector wide -> keep(ticket, wide.highs()[row], wide.lows()[row]);
            case BytesVector bytes -> keepString(ticket, bytes, row);
            case NestedVector _ -> throw Layout.notScalar();
        }
    }

    /** The halves are one number, whose digits are the bytes and then their count. */
    private void keepString(long ticket, BytesVector strings, int row) {
        int length = Math.min(strings.lengths()[row], MAX_STRING_BYTES);
        long high = 0;
        long low = 0;
        for (int i = 0; i <= length; i++) {
            high = high << Byte.SIZE | low >>> (Long.SIZE - Byte.SIZE);
            low = low << Byte.SIZE | (i == length ? length : strings.data()[strings.starts()[row] + i] & 0xFF);
        }
        keep(ticket, high, low);
    }

    private void keep(long ticket, long high, long low) {
        int at = size++ * LONGS_PER_ENTRY;
        entries = memory.grow(entries, at + LONGS_PER_ENTRY);
        entries[at] = ticket;
        entries[at + 1] = high;
        entries[at + 2] = low;
        if (size == CAPACITY + CAPACITY / 2) {
            trim();
        }
    }

    private void trim() {
        if (size <= CAPACITY) {
            return;
        }
        long[] tickets = new long[size];
        Arrays.setAll(tickets, i -> entries[i * LONGS_PER_ENTRY]);
        Arrays.sort(tickets);
        highestTicket = tickets[CAPACITY - 1];
        size = 0;
        for (int from = 0; size < CAPACITY; from += LONGS_PER_ENTRY) {
            if (entries[from] <= highestTicket) {
                System.arraycopy(entries, from, entries, size++ * LONGS_PER_ENTRY, LONGS_PER_ENTRY);
            }
        }
    }

    @Override
    public void merge(ByteBuffer state) {
        while (state.hasRemaining()) {
            keep(state.getLong(), state.getLong(), state.getLong());
        }
    }

    @Override
    public ByteBuffer state() {
        trim();
        ByteBuffer state = ByteBuffer.allocate(size * LONGS_PER_ENTRY * Long.BYTES);
        state.asLongBuffer().put(entries, 0, size * LONGS_PER_ENTRY);
        return state.position(state.capacity());
    }

    @Override
    public Value result() {
        trim();
        Value[] values = new Value[size];
        Arrays.setAll(values, i -> valueOf(entries[i * LONGS_PER_ENTRY + 1], entries[i * LONGS_PER_ENTRY + 2]));
        if (report != Report.SAMPLE) {
            Arrays.sort(values);
        }
        return switch (report) {
            case SAMPLE -> list(values, size);
            case MEDIAN -> values[size / 2];
            case HISTOGRAM -> list(values, Math.min(size, BUCKETS));
        };
    }

    private Value valueOf(long high, long low) {
        return switch (Layout.of(type)) {
            case LONG -> new Value.OfLong(low);
            case DOUBLE -> new Value.OfDouble(Double.longBitsToDouble(low));
            case WIDE -> new Value.OfWide(high, low);
            case BYTES -> {
                byte[] bytes = ByteBuffer.allocate(2 * Long.BYTES)
                        .putLong(high)
                        .putLong(low)
                        .array();
                int length = bytes[bytes.length - 1];
                yield Value.ofBytes(bytes, bytes.length - 1 - length, length);
            }
            case LIST, STRUCT -> throw Layout.notScalar();
        };
    }

    /** The last value of each of so many equal parts. */
    private Value list(Value[] values, int parts) {
        TextBuilder text = new TextBuilder();
        for (int part = 1; part <= parts; part++) {
            text.append(part == 1 ? "" : ", ");
            Value value = values[part * values.length / parts - 1];
            switch (value) {
                case Value.OfDouble(double number) -> NumberText.writeBriefly(number, text);
                case Value.OfBytes(ByteString bytes) -> text.append(bytes.toByteArray(), 0, bytes.size());
                default -> text.append(ValueText.format(type.equals(SqlType.BOOLEAN) ? SqlType.INT : type, value));
            }
        }
        return Value.ofBytes(text.data(), 0, text.length());
    }
}
