package io.nyala.functions;

import static java.util.Objects.requireNonNull;

import io.nyala.columns.BytesVector;
import io.nyala.columns.ConstantVector;
import io.nyala.columns.DoubleVector;
import io.nyala.columns.FlatVector;
import io.nyala.columns.Layout;
import io.nyala.columns.LongVector;
import io.nyala.columns.NestedVector;
import io.nyala.columns.Value;
import io.nyala.columns.Vector;
import io.nyala.columns.WideVector;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.functions.call.Arguments;
import io.nyala.functions.call.CallSite;
import io.nyala.functions.call.Decimal;
import io.nyala.functions.call.Doubles;
import io.nyala.functions.call.Nulls;
import io.nyala.functions.call.Text;
import io.nyala.functions.call.TextBuilder;
import io.nyala.functions.call.Texts;
import io.nyala.functions.call.Timestamp;
import io.nyala.functions.call.Warnings;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.type.SqlType;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** One call of a function's method by reflection, with {@link Value}s in place of vectors. */
final class Invocation {
    /** No query's tracker counts a call in the planner, so one that needs much fails, and is left to the executors. */
    private static final class Allowance implements MemoryAccount {
        private long left = 1 << 18;

        @Override
        public void reserve(long bytes) {
            if (bytes > left) {
                throw new NyalaException(ErrorCode.MEMORY_LIMIT_EXCEEDED, "a constant needs too much memory");
            }
            left -= bytes;
        }

        @Override
        public void release(long bytes) {
            left += bytes;
        }
    }

    private final ScalarMethod method;
    private final List<Value> arguments;
    private final CallSite site;
    private final Nulls nulls;
    private final MemoryAccount memory = new Allowance();

    Invocation(BoundFunction function, List<Value> arguments, Warnings warnings) {
        this.method = function.method();
        this.arguments = arguments;
        this.site = new CallSite(
                function.argumentTypes(),
                function.resultType(),
                arguments.stream().map(Optional::of).toList());
        boolean[][] masks = arguments.stream()
                .map(argument -> new boolean[] {argument.isNull()})
                .toArray(boolean[][]::new);
        this.nulls = new Nulls(masks, new boolean[1], warnings);
    }

    Value run() {
        Object[] parameters = new Object[method.roles().size()];
        Arrays.setAll(parameters, this::parameter);
        try {
            Object returned = method.method().invoke(null, parameters);
            return nulls.returnedNull()
                    ? Value.NULL
                    : toValue(returned != null ? returned : parameters[parameters.length - 1]);
        } catch (ReflectiveOperationException e) {
            throw ScalarMethod.failure(e);
        }
    }

    private Object parameter(int index) {
        Class<?> carrier = method.parameterClass(index);
        return switch (method.roles().get(index)) {
            case ARGUMENT -> argument(carrier, site.argumentType(index), vectorOf(index));
            case REST -> {
                Vector[] vectors = IntStream.range(0, arguments.size())
                        .mapToObj(this::vectorOf)
                        .toArray(Vector[]::new);
                if (carrier == Arguments.class) {
                    yield new Arguments(vectors, index);
                }
                yield carrier == Texts.class ? new Texts(vectors, index) : new Doubles(vectors, index);
            }
            case NULLS -> nulls;
            case SITE -> site;
            case STATE -> requireNonNull(method.newState(site, memory));
            case RESULT -> carrier == TextBuilder.class ? new TextBuilder(memory) : wide(site.resultType(), 0, 0);
        };
    }

    private FlatVector vectorOf(int index) {
        return ConstantVector.of(Layout.of(site.argumentType(index)), arguments.get(index), 1)
                .value();
    }

    private static Object argument(Class<?> carrier, SqlType type, FlatVector vector) {
        return switch (vector) {
            case LongVector longs
            when carrier == Decimal.class -> wide(type, longs.values()[0] >> 63, longs.values()[0]);
            case LongVector longs -> integer(carrier, longs.values()[0]);
            case DoubleVector doubles when carrier == float.class -> (float) doubles.values()[0];
            case DoubleVector doubles -> doubles.values()[0];
            case WideVector wides -> wide(type, wides.highs()[0], wides.lows()[0]);
            case BytesVector bytes -> {
                Text text = new Text(bytes.data());
                text.load(bytes.starts()[0], bytes.lengths()[0]);
                yield text;
            }
            case NestedVector _ -> throw Layout.notScalar();
        };
    }

    private static Object integer(Class<?> carrier, long value) {
        return switch (carrier.getName()) {
            case "boolean" -> value != 0;
            case "byte" -> (byte) value;
            case "short" -> (short) value;
            case "int" -> (int) value;
            default -> value;
        };
    }

    private static Object wide(SqlType type, long high, long low) {
        if (type.isDecimal()) {
            Decimal decimal = new Decimal(type);
            decimal.load(high, low);
            return decimal;
        }
        Timestamp timestamp = new Timestamp();
        timestamp.load(high, low);
        return timestamp;
    }

    private Value toValue(Object result) {
        Layout layout = Layout.of(site.resultType());
        return switch (result) {
            case Boolean truth -> truth ? Value.TRUE : Value.FALSE;
            case Number number when layout == Layout.DOUBLE -> new Value.OfDouble(number.doubleValue());
            case Number number -> new Value.OfLong(number.longValue());
            case Decimal decimal when layout == Layout.LONG -> new Value.OfLong(decimal.low());
            case Decimal decimal -> new Value.OfWide(decimal.high(), decimal.low());
            case Timestamp timestamp -> new Value.OfWide(timestamp.seconds(), timestamp.nanos());
            case Text text -> Value.ofBytes(text.data(), text.start(), text.length());
            case TextBuilder text -> Value.ofBytes(text.data(), 0, text.length());
            default -> throw new IllegalStateException(method.method() + " returns no SQL value");
        };
    }
}
