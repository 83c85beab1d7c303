package io.nyala.exec.expression;

import io.nyala.columns.BytesVector;
import io.nyala.columns.DoubleVector;
import io.nyala.columns.FlatVector;
import io.nyala.columns.Layout;
import io.nyala.columns.LongVector;
import io.nyala.columns.Value;
import io.nyala.columns.WideVector;
import java.util.Arrays;
import java.util.List;

/** Values of one layout, arranged for looking rows up. */
sealed interface ValueSet {
    /** Stores 1 for each of the rows whose value is in the set, and 0 for the others. */
    void test(FlatVector values, Rows rows, long[] truths);

    /** None of the items may be NULL. */
    static ValueSet of(Layout layout, List<Value> items) {
        return switch (layout) {
            case LONG ->
                ofLongs(items.stream()
                        .mapToLong(item -> ((Value.OfLong) item).value())
                        .toArray());
            case DOUBLE -> new Doubles(items);
            case WIDE -> new SortedWides(items);
            case BYTES -> new HashedBytes(items);
            case LIST, STRUCT -> throw Layout.notScalar();
        };
    }

    private static ValueSet ofLongs(long[] items) {
        long min = Arrays.stream(items).min().orElse(0);
        long span = Arrays.stream(items).max().orElse(0) - min;
        long maxBits = Math.max(1 << 15, 128L * items.length);
        return span >= 0 && span < maxBits ? new Bitmap(items, min, span) : new HashedLongs(items);
    }

    /** A power of two that leaves most slots of a hash table free. */
    private static int slotsFor(int count) {
        return Integer.highestOneBit(Math.max(count, 1)) * 8;
    }

    private static int spread(long hash) {
        return (int) ((hash * 0x9E37_79B9_7F4A_7C15L) >>> 32);
    }

    /** Longs that lie close together. */
    final class Bitmap implements ValueSet {
        private final long[] words;
        private final long min;
        /** A clear bit, which stands for all values outside. */
        private final long beyond;

        Bitmap(long[] items, long min, long span) {
            this.min = min;
            this.beyond = span + 1;
            this.words = new long[(int) (beyond >>> 6) + 1];
            for (long item : items) {
                words[(int) ((item - min) >>> 6)] |= 1L << (item - min);
            }
        }

        @Override
        public void test(FlatVector values, Rows rows, long[] truths) {
            long[] longs = ((LongVector) values).values();
            for (int i = 0; i < rows.count(); i++) {
                int row = rows.positions()[i];
                long distance = longs[row] - min;
                long outside = (distance | (beyond - distance)) >> 63;
                long bit = (distance & ~outside) | (beyond & outside);
                truths[row] = (words[(int) (bit >>> 6)] >>> bit) & 1;
            }
        }
    }

    /** Longs in a table with linear probing, where 0 marks a free slot. */
    final class HashedLongs implements ValueSet {
        private final long[] slots;
        private final boolean hasZero;

        HashedLongs(long[] items) {
            slots = new long[slotsFor(items.length)];
            hasZero = Arrays.stream(items).anyMatch(item -> item == 0);
            for (long item : items) {
                slots[slotOf(item)] = item;
            }
        }

        private int slotOf(long value) {
            int mask = slots.length - 1;
            int slot = spread(value ^ (value >>> 32)) & mask;
            while (slots[slot] != 0 && slots[slot] != value) {
                slot = (slot + 1) & mask;
            }
            return slot;
        }

        boolean contains(long value) {
            return value == 0 ? hasZero : slots[slotOf(value)] != 0;
        }

        @Override
        public void test(FlatVector values, Rows rows, long[] truths) {
            long[] longs = ((LongVector) values).values();
            for (int i = 0; i < rows.count(); i++) {
                int row = rows.positions()[i];
                truths[row] = contains(longs[row]) ? 1 : 0;
            }
        }
    }

    /** Doubles by their bits. The two zeros are equal, and NaN equals nothing. */
    final class Doubles implements ValueSet {
        private final HashedLongs bits;

        Doubles(List<Value> items) {
            bits = new HashedLongs(items.stream()
                    .mapToDouble(item -> ((Value.OfDouble) item).value())
                    .filter(item -> !Double.isNaN(item))
                    .mapToLong(Doubles::bitsOf)
                    .toArray());
        }

        private static long bitsOf(double value) {
            return Double.doubleToRawLongBits(value + 0.0);
        }

        @Override
        public void test(FlatVector values, Rows rows, long[] truths) {
            double[] doubles = ((DoubleVector) values).values();
            for (int i = 0; i < rows.count(); i++) {
                int row = rows.positions()[i];
                truths[row] = bits.contains(bitsOf(doubles[row])) ? 1 : 0;
            }
        }
    }

    /** Pairs of longs, for a binary search. */
    final class SortedWides implements ValueSet {
        private final long[] highs;
        private final long[] lows;

        SortedWides(List<Value> items) {
            List<Value.OfWide> sorted =
                    items.stream().sorted().map(Value.OfWide.class::cast).toList();
            highs = sorted.stream().mapToLong(Value.OfWide::high).toArray();
            lows = sorted.stream().mapToLong(Value.OfWide::low).toArray();
        }

        private boolean contains(long high, long low) {
            int from = 0;
            int to = highs.length;
            while (from < to) {
                int middle = (from + to) >>> 1;
                if (WideVector.compare(highs[middle], lows[middle], high, low) < 0) {
                    from = middle + 1;
                } else {
                    to = middle;
                }
            }
            return from < highs.length && highs[from] == high && lows[from] == low;
        }

        @Override
        public void test(FlatVector values, Rows rows, long[] truths) {
            WideVector wides = (WideVector) values;
            for (int i = 0; i < rows.count(); i++) {
                int row = rows.positions()[i];
                truths[row] = contains(wides.highs()[row], wides.lows()[row]) ? 1 : 0;
            }
        }
    }

    /** Strings in a table with linear probing. A few are told apart well enough by their length and their ends. */
    final class HashedBytes implements ValueSet {
        private static final int MAX_FEW = 16;
        private static final byte[] FREE = new byte[0];

        private final byte[][] slots;
        private final boolean hasEmpty;
        private final boolean isFew;

        HashedBytes(List<Value> items) {
            slots = new byte[slotsFor(items.size())][];
            Arrays.fill(slots, FREE);
            hasEmpty = items.contains(Value.ofText(""));
            isFew = items.size() <= MAX_FEW;
            for (Value item : items) {
                byte[] bytes = ((Value.OfBytes) item).bytes().toByteArray();
                if (bytes.length > 0) {
                    slots[slotOf(bytes, 0, bytes.length)] = bytes;
                }
            }
        }

        private int slotOf(byte[] data, int from, int to) {
            int mask = slots.length - 1;
            int slot = spread(hash(data, from, to)) & mask;
            while (slots[slot].length > 0 && !Arrays.equals(slots[slot], 0, slots[slot].length, data, from, to)) {
                slot = (slot + 1) & mask;
            }
            return slot;
        }

        private long hash(byte[] data, int from, int to) {
            long hash = ((long) (to - from) << 16) + (data[from] << 8) + data[to - 1];
            for (int at = from + 1; !isFew && at < to - 1; at++) {
                hash = hash * 257 + data[at];
            }
            return hash;
        }

        @Override
        public void test(FlatVector values, Rows rows, long[] truths) {
            BytesVector slices = (BytesVector) values;
            for (int i = 0; i < rows.count(); i++) {
                int row = rows.positions()[i];
                int from = slices.starts()[row];
                int to = from + slices.lengths()[row];
                truths[row] = (from == to ? hasEmpty : slots[slotOf(slices.data(), from, to)].length > 0) ? 1 : 0;
            }
        }
    }
}
