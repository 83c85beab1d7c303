package io.nyala.hive;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nyala.columns.BytesVector;
import io.nyala.columns.DoubleVector;
import io.nyala.columns.FlatVector;
import io.nyala.columns.LongVector;
import io.nyala.columns.WideVector;
import io.nyala.functions.call.Decimal;
import io.nyala.functions.call.TextBuilder;
import io.nyala.functions.call.Timestamp;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.type.SqlType;
import io.nyala.metadata.type.TypeKind;
import java.lang.invoke.MethodType;
import java.math.BigInteger;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.ObjDoubleConsumer;
import java.util.function.ObjLongConsumer;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.serde2.io.DateWritableV2;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.hadoop.hive.serde2.io.ShortWritable;
import org.apache.hadoop.hive.serde2.io.TimestampWritableV2;
import org.apache.hadoop.io.BinaryComparable;
import org.apache.hadoop.io.BooleanWritable;
import org.apache.hadoop.io.ByteWritable;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.DoubleWritable;
import org.apache.hadoop.io.FloatWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;

/** All the classes in which values go to Hive's functions and come back. Of each type, Hive's writable comes first. */
final class Carriers {
    private static final List<TypeKind> BYTES = List.of(TypeKind.STRING, TypeKind.BINARY);
    private static final long FIRST_DAY = LocalDate.of(1, 1, 1).toEpochDay();
    private static final long LAST_DAY = LocalDate.of(9999, 12, 31).toEpochDay();

    private static final List<Carrier> ALL = List.of(
            integer(
                    TypeKind.BOOLEAN,
                    BooleanWritable.class,
                    BooleanWritable::new,
                    (box, n) -> box.set(n != 0),
                    box -> box.get() ? 1 : 0),
            integer(
                    TypeKind.TINYINT,
                    ByteWritable.class,
                    org.apache.hadoop.hive.serde2.io.ByteWritable::new,
                    (box, n) -> box.set((byte) n),
                    ByteWritable::get),
            integer(
                    TypeKind.SMALLINT,
                    ShortWritable.class,
                    ShortWritable::new,
                    (box, n) -> box.set((short) n),
                    ShortWritable::get),
            integer(TypeKind.INT, IntWritable.class, IntWritable::new, (box, n) -> box.set((int) n), IntWritable::get),
            integer(TypeKind.BIGINT, LongWritable.class, LongWritable::new, LongWritable::set, LongWritable::get),
            integer(
                    TypeKind.DATE,
                    DateWritableV2.class,
                    DateWritableV2::new,
                    (box, n) -> box.set((int) n),
                    DateWritableV2::getDays),
            real(
                    TypeKind.FLOAT,
                    FloatWritable.class,
                    FloatWritable::new,
                    (box, x) -> box.set((float) x),
                    FloatWritable::get),
            real(
                    TypeKind.DOUBLE,
                    DoubleWritable.class,
                    org.apache.hadoop.hive.serde2.io.DoubleWritable::new,
                    DoubleWritable::set,
                    DoubleWritable::get),
            bytes(Text::new, Text::set),
            bytes(BytesWritable::new, BytesWritable::set),
            new Carrier(
                    HiveDecimalWritable.class, List.of(TypeKind.DECIMAL), Carriers::decimals, Carriers::writeDecimal),
            new Carrier(
                    TimestampWritableV2.class,
                    List.of(TypeKind.TIMESTAMP),
                    _ -> timestamps(),
                    Carriers::writeTimestamp),
            integer(
                    TypeKind.SMALLINT,
                    org.apache.hadoop.io.ShortWritable.class,
                    org.apache.hadoop.io.ShortWritable::new,
                    (box, n) -> box.set((short) n),
                    org.apache.hadoop.io.ShortWritable::get),
            boxed(TypeKind.BOOLEAN, Boolean.class, n -> n != 0, truth -> truth ? 1 : 0),
            boxed(TypeKind.TINYINT, Byte.class, n -> (byte) n, Byte::longValue),
            boxed(TypeKind.SMALLINT, Short.class, n -> (short) n, Short::longValue),
            boxed(TypeKind.INT, Integer.class, n -> (int) n, Integer::longValue),
            boxed(TypeKind.BIGINT, Long.class, n -> n, Long::longValue),
            boxedReal(TypeKind.FLOAT, Float.class, x -> (float) x),
            boxedReal(TypeKind.DOUBLE, Double.class, x -> x),
            copied(
                    String.class,
                    (data, start, length) -> new String(data, start, length, UTF_8),
                    text -> text.getBytes(UTF_8)),
            copied(
                    byte[].class,
                    (data, start, length) -> Arrays.copyOfRange(data, start, start + length),
                    data -> data));

    private interface SliceSetter<T> {
        void set(T box, byte[] data, int start, int length);
    }

    private interface SliceCopier<T> {
        T copy(byte[] data, int start, int length);
    }

    private Carriers() {}

    /** For a parameter or a result. Hadoop's writables of bytes and doubles are carried by Hive's, which extend them. */
    static Optional<Carrier> ofClass(Class<?> declared) {
        Class<?> wrapped = MethodType.methodType(declared).wrap().returnType();
        return ALL.stream()
                .filter(carrier -> carrier.javaClass().equals(wrapped)
                        || (wrapped.getSimpleName().equals(carrier.javaClass().getSimpleName())
                                && wrapped.isAssignableFrom(carrier.javaClass())))
                .findFirst();
    }

    /** The writable that Hive's object inspector of the type expects. */
    static Carrier ofType(SqlType type) {
        Optional<Carrier> found = type.equals(SqlType.BINARY)
                ? ofClass(BytesWritable.class)
                : ALL.stream().filter(carrier -> carrier.carries(type)).findFirst();
        return found.orElseThrow(
                () -> new NyalaException(ErrorCode.NOT_SUPPORTED, "a UDF cannot take or give the type " + type));
    }

    private static <T> Carrier integer(
            TypeKind kind,
            Class<T> type,
            Supplier<? extends T> boxes,
            ObjLongConsumer<T> setter,
            ToLongFunction<T> getter) {
        return new Carrier(
                boxes.get().getClass(),
                List.of(kind),
                _ -> {
                    T box = boxes.get();
                    return (values, row) -> {
                        setter.accept(box, ((LongVector) values).values()[row]);
                        return box;
                    };
                },
                integers(type, getter));
    }

    private static <T> Carrier boxed(TypeKind kind, Class<T> type, LongFunction<T> boxer, ToLongFunction<T> getter) {
        Carrier.Reader reader = (values, row) -> boxer.apply(((LongVector) values).values()[row]);
        return new Carrier(type, List.of(kind), _ -> reader, integers(type, getter));
    }

    private static <T> Carrier.Writer integers(Class<T> type, ToLongFunction<T> getter) {
        return (value, sqlType, result, row, _) -> {
            long number = getter.applyAsLong(type.cast(value));
            ((LongVector) result).values()[row] = number;
            return sqlType.kind() != TypeKind.DATE || (number >= FIRST_DAY && number <= LAST_DAY);
        };
    }

    private static <T> Carrier real(
            TypeKind kind,
            Class<T> type,
            Supplier<? extends T> boxes,
            ObjDoubleConsumer<T> setter,
            ToDoubleFunction<T> getter) {
        return new Carrier(
                boxes.get().getClass(),
                List.of(kind),
                _ -> {
                    T box = boxes.get();
                    return (values, row) -> {
                        setter.accept(box, ((DoubleVector) values).values()[row]);
                        return box;
                    };
                },
                reals(type, getter));
    }

    private static <T extends Number> Carrier boxedReal(TypeKind kind, Class<T> type, DoubleFunction<T> boxer) {
        Carrier.Reader reader = (values, row) -> boxer.apply(((DoubleVector) values).values()[row]);
        return new Carrier(type, List.of(kind), _ -> reader, reals(type, Number::doubleValue));
    }

    private static <T> Carrier.Writer reals(Class<T> type, ToDoubleFunction<T> getter) {
        return (value, _, result, row, _) -> {
            ((DoubleVector) result).values()[row] = getter.applyAsDouble(type.cast(value));
            return true;
        };
    }

    private static <T extends BinaryComparable> Carrier bytes(Supplier<T> boxes, SliceSetter<T> setter) {
        return new Carrier(
                boxes.get().getClass(),
                BYTES,
                _ -> {
                    T box = boxes.get();
                    return (values, row) -> {
                        BytesVector slices = (BytesVector) values;
                        setter.set(box, slices.data(), slices.starts()[row], slices.lengths()[row]);
                        return box;
                    };
                },
                (value, _, _, _, text) -> {
                    BinaryComparable bytes = (BinaryComparable) value;
                    text.append(bytes.getBytes(), 0, bytes.getLength());
                    return true;
                });
    }

    private static <T> Carrier copied(Class<T> type, SliceCopier<T> copier, Function<T, byte[]> getter) {
        Carrier.Reader reader = (values, row) -> {
            BytesVector slices = (BytesVector) values;
            return copier.copy(slices.data(), slices.starts()[row], slices.lengths()[row]);
        };
        return new Carrier(type, BYTES, _ -> reader, (value, _, _, _, text) -> {
            byte[] bytes = getter.apply(type.cast(value));
            text.append(bytes, 0, bytes.length);
            return true;
        });
    }

    private static Carrier.Reader decimals(SqlType type) {
        HiveDecimalWritable box = new HiveDecimalWritable();
        Decimal wide = new Decimal(type);
        return (values, row) -> {
            if (values instanceof WideVector halves) {
                wide.load(halves.highs()[row], halves.lows()[row]);
                box.set(HiveDecimal.create(wide.toBigDecimal()));
            } else {
                box.setFromLongAndScale(((LongVector) values).values()[row], type.scale());
            }
            return box;
        };
    }

    private static boolean writeDecimal(Object value, SqlType type, FlatVector result, int row, TextBuilder unused) {
        HiveDecimal decimal = ((HiveDecimalWritable) value).getHiveDecimal(type.precision(), type.scale());
        if (decimal == null) {
            return false;
        }
        BigInteger unscaled = decimal.bigDecimalValue().setScale(type.scale()).unscaledValue();
        if (result instanceof WideVector halves) {
            halves.highs()[row] = unscaled.shiftRight(Long.SIZE).longValue();
            halves.lows()[row] = unscaled.longValue();
        } else {
            ((LongVector) result).values()[row] = unscaled.longValue();
        }
        return true;
    }

    private static Carrier.Reader timestamps() {
        TimestampWritableV2 box = new TimestampWritableV2();
        return (values, row) -> {
            WideVector instants = (WideVector) values;
            box.set(org.apache.hadoop.hive.common.type.Timestamp.ofEpochSecond(
                    instants.highs()[row], (int) instants.lows()[row]));
            return box;
        };
    }

    private static boolean writeTimestamp(Object value, SqlType type, FlatVector result, int row, TextBuilder unused) {
        TimestampWritableV2 timestamp = (TimestampWritableV2) value;
        long seconds = timestamp.getSeconds();
        ((WideVector) result).highs()[row] = seconds;
        ((WideVector) result).lows()[row] = timestamp.getNanos();
        return seconds >= Timestamp.MIN_SECONDS && seconds <= Timestamp.MAX_SECONDS;
    }
}
