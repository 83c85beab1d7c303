package io.nyala.exec.expression;

import io.nyala.columns.SetBits;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/**
 * Selections from the first rows of arrays, eight rows at a time, by the Vector API. Each comparison gives a byte with
 * a bit for each row.
 * Counts must be multiples of {@link #STEP}.
 */
final class Lanes {
    static final int STEP = Byte.SIZE;

    private static final VectorSpecies<Long> LONGS =
            LongVector.SPECIES_PREFERRED.length() > STEP ? LongVector.SPECIES_512 : LongVector.SPECIES_PREFERRED;
    private static final VectorSpecies<Double> DOUBLES = LONGS.withLanes(double.class);

    private Lanes() {}

    /** How many of the rows these methods can take. With registers under 256 bits a plain loop is as fast. */
    static int reach(Rows rows) {
        return SetBits.IS_FAST && rows.isDense() ? rows.count() & -STEP : 0;
    }

    /** The rows where {@code value - offset <= limit}, wrapping around. */
    static int selectShifted(long[] values, int count, long offset, long limit, int[] selected) {
        int found = 0;
        for (int row = 0; row < count; row += STEP) {
            long bits = 0;
            for (int lane = 0; lane < STEP; lane += LONGS.length()) {
                LongVector shifted =
                        LongVector.fromArray(LONGS, values, row + lane).sub(offset);
                bits |= shifted.compare(VectorOperators.LE, limit).toLong() << lane;
            }
            found = SetBits.append((int) bits, row, selected, found);
        }
        return found;
    }

    /** The rows where two columns compare as the relation asks. */
    static int select(long[] left, Relation relation, long[] right, int count, int[] selected) {
        int found = 0;
        for (int row = 0; row < count; row += STEP) {
            long less = 0;
            long equal = 0;
            for (int lane = 0; lane < STEP; lane += LONGS.length()) {
                LongVector a = LongVector.fromArray(LONGS, left, row + lane);
                LongVector b = LongVector.fromArray(LONGS, right, row + lane);
                less |= a.lt(b).toLong() << lane;
                equal |= a.eq(b).toLong() << lane;
            }
            found = SetBits.append(relation.combine((int) less, (int) equal), row, selected, found);
        }
        return found;
    }

    /** Likewise for doubles. A side's index is masked: by -1 for a column, by 0 for a constant repeated eight times. */
    static int select(
            double[] left, int leftMask, Relation relation, double[] right, int rightMask, int count, int[] selected) {
        int found = 0;
        for (int row = 0; row < count; row += STEP) {
            long less = 0;
            long equal = 0;
            for (int lane = 0; lane < STEP; lane += DOUBLES.length()) {
                DoubleVector a = DoubleVector.fromArray(DOUBLES, left, (row + lane) & leftMask);
                DoubleVector b = DoubleVector.fromArray(DOUBLES, right, (row + lane) & rightMask);
                less |= a.lt(b).toLong() << lane;
                equal |= a.eq(b).toLong() << lane;
            }
            found = SetBits.append(relation.combine((int) less, (int) equal), row, selected, found);
        }
        return found;
    }

    /** A comparison, as masks of the outcomes that satisfy it. {@code a > b} is {@code b < a}, even with NaN. */
    enum Relation {
        LESS(0xFF, 0, 0),
        LESS_OR_EQUAL(0xFF, 0xFF, 0),
        EQUAL(0, 0xFF, 0),
        UNEQUAL(0, 0xFF, 0xFF);

        private final int ifLess;
        private final int ifEqual;
        private final int inverted;

        Relation(int ifLess, int ifEqual, int inverted) {
            this.ifLess = ifLess;
            this.ifEqual = ifEqual;
            this.inverted = inverted;
        }

        int combine(int less, int equal) {
            return ((less & ifLess) | (equal & ifEqual)) ^ inverted;
        }
    }
}
