package io.nyala.columns;

import com.google.protobuf.ByteString;
import io.nyala.proto.PlanProto.Literal;
import java.math.BigInteger;
import java.util.List;

/**
 * One value in the {@link Layout} of its type: a literal, a bound or a partition value. Hot paths never make these.
 *
 * <p>Scalars of one layout sort as ORDER BY does: NaN below every number, and NULL above all.
 */
// A default method here would let two threads deadlock while they initialise this interface and a record.
public sealed interface Value extends Comparable<Value> {
    Value NULL = new Null();
    Value FALSE = new OfLong(0);
    Value TRUE = new OfLong(1);

    boolean isNull();

    Literal toProto();

    static Value fromProto(Literal literal) {
        return switch (literal.getValueCase()) {
            case LONG_VALUE -> new OfLong(literal.getLongValue());
            case DOUBLE_VALUE -> new OfDouble(literal.getDoubleValue());
            case WIDE_VALUE ->
                new OfWide(
                        literal.getWideValue().getHigh(), literal.getWideValue().getLow());
            case BYTES_VALUE -> new OfBytes(literal.getBytesValue());
            case LIST_VALUE -> new OfList(partsFromProto(literal.getListValue()));
            case STRUCT_VALUE -> new OfStruct(partsFromProto(literal.getStructValue()));
            case VALUE_NOT_SET -> NULL;
        };
    }

    private static List<Value> partsFromProto(Literal.Parts parts) {
        return parts.getValuesList().stream().map(Value::fromProto).toList();
    }

    private static Literal.Parts partsToProto(List<Value> parts) {
        return Literal.Parts.newBuilder()
                .addAllValues(parts.stream().map(Value::toProto).toList())
                .build();
    }

    static Value ofBytes(byte[] data, int start, int length) {
        return new OfBytes(ByteString.copyFrom(data, start, length));
    }

    static Value ofText(String text) {
        return new OfBytes(ByteString.copyFromUtf8(text));
    }

    record Null() implements Value {
        @Override
        public boolean isNull() {
            return true;
        }

        @Override
        public int compareTo(Value other) {
            return other.isNull() ? 0 : 1;
        }

        @Override
        public Literal toProto() {
            return Literal.getDefaultInstance();
        }
    }

    record OfLong(long value) implements Value {
        @Override
        public boolean isNull() {
            return false;
        }

        @Override
        public int compareTo(Value other) {
            return other.isNull() ? -1 : Long.compare(value, ((OfLong) other).value);
        }

        @Override
        public Literal toProto() {
            return Literal.newBuilder().setLongValue(value).build();
        }
    }

    record OfDouble(double value) implements Value {
        @Override
        public boolean isNull() {
            return false;
        }

        @Override
        public int compareTo(Value other) {
            return other.isNull() ? -1 : ValueOrder.compare(value, ((OfDouble) other).value);
        }

        @Override
        public Literal toProto() {
            return Literal.newBuilder().setDoubleValue(value).build();
        }
    }

    record OfWide(long high, long low) implements Value {
        public static OfWide of(BigInteger number) {
            return new OfWide(number.shiftRight(Long.SIZE).longValue(), number.longValue());
        }

        public BigInteger toBigInteger() {
            BigInteger unsignedLow = BigInteger.valueOf(low >>> 1).shiftLeft(1).add(BigInteger.valueOf(low & 1));
            return BigInteger.valueOf(high).shiftLeft(Long.SIZE).add(unsignedLow);
        }

        @Override
        public boolean isNull() {
            return false;
        }

        @Override
        public int compareTo(Value other) {
            return other.isNull() ? -1 : WideVector.compare(high, low, ((OfWide) other).high, ((OfWide) other).low);
        }

        @Override
        public Literal toProto() {
            return Literal.newBuilder()
                    .setWideValue(Literal.Wide.newBuilder().setHigh(high).setLow(low))
                    .build();
        }
    }

    record OfBytes(ByteString bytes) implements Value {
        @Override
        public boolean isNull() {
            return false;
        }

        @Override
        public int compareTo(Value other) {
            return other.isNull()
                    ? -1
                    : ByteString.unsignedLexicographicalComparator().compare(bytes, ((OfBytes) other).bytes);
        }

        @Override
        public Literal toProto() {
            return Literal.newBuilder().setBytesValue(bytes).build();
        }
    }

    /** An ARRAY, or a MAP, whose elements are structs of a key and a value. */
    record OfList(List<Value> elements) implements Value {
        @Override
        public boolean isNull() {
            return false;
        }

        @Override
        public int compareTo(Value other) {
            throw Layout.notScalar();
        }

        @Override
        public Literal toProto() {
            return Literal.newBuilder().setListValue(partsToProto(elements)).build();
        }
    }

    record OfStruct(List<Value> fields) implements Value {
        @Override
        public boolean isNull() {
            return false;
        }

        @Override
        public int compareTo(Value other) {
            throw Layout.notScalar();
        }

        @Override
        public Literal toProto() {
            return Literal.newBuilder().setStructValue(partsToProto(fields)).build();
        }
    }
}
