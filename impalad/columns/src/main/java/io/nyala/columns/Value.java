package io.nyala.columns;

import com.google.protobuf.ByteString;
import io.nyala.proto.PlanProto.Literal;
import java.math.BigInteger;

/**
 * One value in the {@link Layout} of its type: a literal, a bound or a partition value. Hot paths never make these.
 *
 * <p>Values of one layout sort as ORDER BY does: NaN above every number, and NULL above all.
 */
public sealed interface Value extends Comparable<Value> {
    Value NULL = new Null();
    Value FALSE = new OfLong(0);
    Value TRUE = new OfLong(1);

    record Null() implements Value {}

    record OfLong(long value) implements Value {}

    record OfDouble(double value) implements Value {}

    record OfWide(long high, long low) implements Value {
        public static OfWide of(BigInteger number) {
            return new OfWide(number.shiftRight(Long.SIZE).longValue(), number.longValue());
        }

        public BigInteger toBigInteger() {
            BigInteger unsignedLow = BigInteger.valueOf(low >>> 1).shiftLeft(1).add(BigInteger.valueOf(low & 1));
            return BigInteger.valueOf(high).shiftLeft(Long.SIZE).add(unsignedLow);
        }
    }

    record OfBytes(ByteString bytes) implements Value {}

    static Value ofBytes(byte[] data, int start, int length) {
        return new OfBytes(ByteString.copyFrom(data, start, length));
    }

    static Value ofText(String text) {
        return new OfBytes(ByteString.copyFromUtf8(text));
    }

    default boolean isNull() {
        return this instanceof Null;
    }

    @Override
    default int compareTo(Value other) {
        if (isNull() || other.isNull()) {
            return Boolean.compare(isNull(), other.isNull());
        }
        return switch (this) {
            case OfLong(long value) -> Long.compare(value, ((OfLong) other).value);
            // Adding zero turns -0.0 into 0.0.
            case OfDouble(double value) -> Double.compare(value + 0.0, ((OfDouble) other).value + 0.0);
            case OfWide(long high, long low) ->
                WideVector.compare(high, low, ((OfWide) other).high, ((OfWide) other).low);
            case OfBytes(ByteString bytes) ->
                ByteString.unsignedLexicographicalComparator().compare(bytes, ((OfBytes) other).bytes);
            case Null _ -> throw new AssertionError();
        };
    }

    static Value fromProto(Literal literal) {
        return switch (literal.getValueCase()) {
            case LONG_VALUE -> new OfLong(literal.getLongValue());
            case DOUBLE_VALUE -> new OfDouble(literal.getDoubleValue());
            case WIDE_VALUE ->
                new OfWide(
                        literal.getWideValue().getHigh(), literal.getWideValue().getLow());
            case BYTES_VALUE -> new OfBytes(literal.getBytesValue());
            case VALUE_NOT_SET -> NULL;
        };
    }

    default Literal toProto() {
        Literal.Builder literal = Literal.newBuilder();
        switch (this) {
            case OfLong(long value) -> literal.setLongValue(value);
            case OfDouble(double value) -> literal.setDoubleValue(value);
            case OfWide(long high, long low) ->
                literal.setWideValue(Literal.Wide.newBuilder().setHigh(high).setLow(low));
            case OfBytes(ByteString bytes) -> literal.setBytesValue(bytes);
            case Null _ -> {}
        }
        return literal.build();
    }
}
