package io.nyala.iceberg.write;

import io.nyala.columns.DoubleVector;
import io.nyala.columns.FlatVector;
import io.nyala.columns.Value;
import io.nyala.columns.ValueOrder;
import io.nyala.iceberg.Details;
import io.nyala.iceberg.Receipt;
import java.nio.ByteBuffer;
import java.util.Optional;
import org.apache.iceberg.MetricsModes;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.util.BinaryUtil;
import org.apache.iceberg.util.UnicodeUtil;
import org.jspecify.annotations.Nullable;

/** Gathers the metrics of one scalar of a file, by which every engine prunes. */
final class FieldBounds {
    private final Scalar scalar;
    private final Type type;
    private final MetricsModes.MetricsMode mode;
    private long nulls;
    private long nans;
    private Value least = Value.NULL;
    private Value greatest = Value.NULL;

    private FieldBounds(Scalar scalar, MetricsModes.MetricsMode mode) {
        this.scalar = scalar;
        this.mode = mode;
        type = scalar.field().type();
    }

    static Optional<FieldBounds> of(Scalar scalar, MetricsModes.MetricsMode mode) {
        return mode instanceof MetricsModes.None ? Optional.empty() : Optional.of(new FieldBounds(scalar, mode));
    }

    void add(FlatVector[] columns) {
        FlatVector values = scalar.in(columns);
        int min = -1;
        int max = -1;
        for (int row = 0; row < values.size(); row++) {
            if (values.isNull(row)) {
                nulls++;
            } else if (values instanceof DoubleVector numbers && Double.isNaN(numbers.values()[row])) {
                nans++;
            } else if (min < 0) {
                min = row;
                max = row;
            } else if (ValueOrder.compare(values, row, values, max) > 0) {
                max = row;
            } else if (ValueOrder.compare(values, row, values, min) < 0) {
                min = row;
            }
        }
        if (min >= 0) {
            least = least.isNull() || values.valueAt(min).compareTo(least) < 0 ? values.valueAt(min) : least;
            greatest =
                    greatest.isNull() || values.valueAt(max).compareTo(greatest) > 0 ? values.valueAt(max) : greatest;
        }
    }

    Receipt.FieldSummary summary() {
        boolean hasNans = type.typeId() == Type.TypeID.FLOAT || type.typeId() == Type.TypeID.DOUBLE;
        // Iceberg's library compares UUIDs as signed numbers and its specification as bytes, so no bound suits both.
        boolean hasBounds = !(mode instanceof MetricsModes.Counts) && type.typeId() != Type.TypeID.UUID;
        return new Receipt.FieldSummary(
                scalar.field().fieldId(),
                nulls,
                hasNans ? nans : null,
                hasBounds ? Details.bytesOf(type, bound(least, /* isUpper= */ false)) : null,
                hasBounds ? Details.bytesOf(type, bound(greatest, /* isUpper= */ true)) : null);
    }

    private @Nullable Object bound(Value extreme, boolean isUpper) {
        if (extreme.isNull() || StoredValues.isBrokenText(type, extreme)) {
            return null;
        }
        // Iceberg orders the two zeros, which were equal above.
        boolean isZero = extreme instanceof Value.OfDouble(double number) && number == 0;
        Object value = StoredValues.toLibrary(type, isZero ? new Value.OfDouble(isUpper ? 0.0 : -0.0) : extreme);
        if (!(mode instanceof MetricsModes.Truncate truncate)) {
            return value;
        }
        int length = truncate.length();
        return switch (type.typeId()) {
            case STRING ->
                isUpper
                        ? UnicodeUtil.truncateStringMax((String) value, length)
                        : UnicodeUtil.truncateStringMin((String) value, length);
            case BINARY, FIXED ->
                isUpper
                        ? BinaryUtil.truncateBinaryMax((ByteBuffer) value, length)
                        : BinaryUtil.truncateBinaryMin((ByteBuffer) value, length);
            default -> value;
        };
    }
}
