package io.nyala.server.arrow;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Utf8;
import io.nyala.columns.BytesVector;
import io.nyala.columns.DoubleVector;
import io.nyala.columns.FlatVector;
import io.nyala.columns.Layout;
import io.nyala.columns.LongVector;
import io.nyala.columns.Value;
import io.nyala.columns.VectorBuilder;
import io.nyala.columns.WideVector;
import io.nyala.functions.ValueText;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.type.SqlType;
import io.nyala.server.session.ArrowTimestamps;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.stream.IntStream;

/** Writes the buffers of values of a scalar column. A NULL is written as zero or as nothing, so that no stale value leaves. */
final class ScalarBuffers {
    private static final long NANOS_PER_SECOND = 1_000_000_000;
    private static final long MICROS_PER_SECOND = 1_000_000;
    private static final long NANOS_PER_MICRO = 1000;
    private static final long HIGH_BITS = 0x8080808080808080L;

    private ScalarBuffers() {}

    static void booleans(LongVector truths, Body body) {
        byte[] bits = new byte[Math.ceilDiv(truths.size(), Byte.SIZE)];
        for (int row = 0; row < truths.size(); row++) {
            if (!truths.isNull(row) && truths.values()[row] != 0) {
                bits[row / Byte.SIZE] |= (byte) (1 << (row % Byte.SIZE));
            }
        }
        body.addBuffer(bits.length).put(bits);
    }

    static void integers(LongVector numbers, int bits, Body body) {
        ByteBuffer out = body.addBuffer((long) bits / Byte.SIZE * numbers.size());
        for (int row = 0; row < numbers.size(); row++) {
            long value = numbers.isNull(row) ? 0 : numbers.values()[row];
            switch (bits) {
                case Byte.SIZE -> out.put((byte) value);
                case Short.SIZE -> out.putShort((short) value);
                case Integer.SIZE -> out.putInt((int) value);
                default -> out.putLong(value);
            }
        }
    }

    static void floats(DoubleVector numbers, boolean isSingle, Body body) {
        ByteBuffer out = body.addBuffer((long) (isSingle ? Float.BYTES : Double.BYTES) * numbers.size());
        for (int row = 0; row < numbers.size(); row++) {
            double value = numbers.isNull(row) ? 0 : numbers.values()[row];
            if (isSingle) {
                out.putFloat((float) value);
            } else {
                out.putDouble(value);
            }
        }
    }

    static void decimals(FlatVector numbers, Body body) {
        ByteBuffer out = body.addBuffer(2L * Long.BYTES * numbers.size());
        if (numbers instanceof WideVector wide) {
            for (int row = 0; row < wide.size(); row++) {
                out.putLong(wide.isNull(row) ? 0 : wide.lows()[row]).putLong(wide.isNull(row) ? 0 : wide.highs()[row]);
            }
            return;
        }
        LongVector narrow = (LongVector) numbers;
        for (int row = 0; row < narrow.size(); row++) {
            long value = narrow.isNull(row) ? 0 : narrow.values()[row];
            out.putLong(value).putLong(value >> (Long.SIZE - 1));
        }
    }

    static void timestamps(WideVector times, ArrowTimestamps form, Body body) {
        ByteBuffer out = body.addBuffer((long) Long.BYTES * times.size());
        for (int row = 0; row < times.size(); row++) {
            out.putLong(times.isNull(row) ? 0 : count(times.highs()[row], times.lows()[row], form));
        }
    }

    private static long count(long seconds, long nanos, ArrowTimestamps form) {
        if (form == ArrowTimestamps.NANOSECONDS) {
            try {
                // The earliest second does not fit whole.
                return seconds < 0
                        ? Math.addExact(Math.multiplyExact(seconds + 1, NANOS_PER_SECOND), nanos - NANOS_PER_SECOND)
                        : Math.addExact(Math.multiplyExact(seconds, NANOS_PER_SECOND), nanos);
            } catch (ArithmeticException _) {
                throw misfit(seconds, nanos, "nanoseconds. SET ARROW_TIMESTAMPS=MICROSECONDS holds every year");
            }
        }
        if (form == ArrowTimestamps.MICROSECONDS && nanos % NANOS_PER_MICRO != 0) {
            throw misfit(seconds, nanos, "microseconds. SET ARROW_TIMESTAMPS=NANOSECONDS, or TRUNCATED");
        }
        return seconds * MICROS_PER_SECOND + nanos / NANOS_PER_MICRO;
    }

    private static NyalaException misfit(long seconds, long nanos, String advice) {
        String text = ValueText.format(SqlType.TIMESTAMP, new Value.OfWide(seconds, nanos));
        return new NyalaException(ErrorCode.INVALID_VALUE, "the TIMESTAMP " + text + " does not fit Arrow's " + advice);
    }

    static void slices(BytesVector strings, Body body) {
        ByteBuffer offsets =
                body.addBuffer(Integer.BYTES * (strings.size() + 1L)).putInt(0);
        long total = 0;
        for (int row = 0; row < strings.size(); row++) {
            total += strings.isNull(row) ? 0 : strings.lengths()[row];
            offsets.putInt((int) total);
        }
        ByteBuffer out = body.addBuffer(total);
        int start = 0;
        int end = 0;
        // Rows mostly lie end to end, and one copy of many costs far less than many of one.
        for (int row = 0; row < strings.size(); row++) {
            if (!strings.isNull(row)) {
                if (strings.starts()[row] != end) {
                    out.put(strings.data(), start, end - start);
                    start = strings.starts()[row];
                }
                end = strings.starts()[row] + strings.lengths()[row];
            }
        }
        out.put(strings.data(), start, end - start);
    }

    /** Arrow's text must be UTF-8. Bytes that are not become U+FFFD, as they do in JDBC's clients. */
    static BytesVector wellFormed(BytesVector strings) {
        if (isAscii(strings.data()) || IntStream.range(0, strings.size()).allMatch(row -> isWellFormed(strings, row))) {
            return strings;
        }
        VectorBuilder mended = VectorBuilder.of(Layout.BYTES);
        for (int row = 0; row < strings.size(); row++) {
            mended.append(
                    strings.isNull(row)
                            ? Value.NULL
                            : Value.ofText(
                                    new String(strings.data(), strings.starts()[row], strings.lengths()[row], UTF_8)));
        }
        return (BytesVector) mended.build();
    }

    private static boolean isWellFormed(BytesVector strings, int row) {
        return strings.isNull(row) || Utf8.isWellFormed(strings.data(), strings.starts()[row], strings.lengths()[row]);
    }

    private static boolean isAscii(byte[] data) {
        ByteBuffer words = ByteBuffer.wrap(data).order(ByteOrder.nativeOrder());
        long seen = 0;
        int at = 0;
        for (; at <= data.length - Long.BYTES; at += Long.BYTES) {
            seen |= words.getLong(at);
        }
        for (; at < data.length; at++) {
            seen |= data[at];
        }
        return (seen & HIGH_BITS) == 0;
    }
}
