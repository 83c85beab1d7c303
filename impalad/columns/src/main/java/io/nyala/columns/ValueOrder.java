package io.nyala.columns;

import java.util.Arrays;

/** Compares rows of flat vectors in the order of {@link Value}. */
public final class ValueOrder {
    private ValueOrder() {}

    /** The vectors have one layout, and neither row is NULL. */
    public static int compare(FlatVector left, int leftRow, FlatVector right, int rightRow) {
        return switch (left) {
            case LongVector longs -> Long.compare(longs.values()[leftRow], ((LongVector) right).values()[rightRow]);
            case DoubleVector doubles ->
                Double.compare(doubles.values()[leftRow] + 0.0, ((DoubleVector) right).values()[rightRow] + 0.0);
            case WideVector wide -> {
                WideVector other = (WideVector) right;
                yield WideVector.compare(
                        wide.highs()[leftRow], wide.lows()[leftRow], other.highs()[rightRow], other.lows()[rightRow]);
            }
            case BytesVector slices -> compareSlices(slices, leftRow, (BytesVector) right, rightRow);
            case NestedVector _ -> throw Layout.notScalar();
        };
    }

    private static int compareSlices(BytesVector left, int leftRow, BytesVector right, int rightRow) {
        int from = left.starts()[leftRow];
        int otherFrom = right.starts()[rightRow];
        return Arrays.compareUnsigned(
                left.data(),
                from,
                from + left.lengths()[leftRow],
                right.data(),
                otherFrom,
                otherFrom + right.lengths()[rightRow]);
    }
}
