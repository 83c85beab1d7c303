package io.nyala.hive;

import io.nyala.columns.FlatVector;
import io.nyala.functions.call.TextBuilder;
import io.nyala.functions.user.UserArgument;
import io.nyala.functions.user.UserClass;
import io.nyala.functions.user.UserInstance;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.function.Signature;
import io.nyala.metadata.type.SqlType;
import io.nyala.metadata.type.TypeKind;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.io.BytesWritable;
import org.jspecify.annotations.Nullable;

/** A class that extends UDF. Each of its public {@code evaluate} methods is an overload. */
final class SimpleClass implements UserClass {
    /** What Hive takes a DECIMAL to be when a method says no more. */
    private static final SqlType ANY_DECIMAL = SqlType.decimal(38, 18);

    private final Class<?> type;
    private final List<Overload> overloads;

    private record Overload(Method method, List<Carrier> parameters, Carrier result) {
        /** Empty if it takes or gives a class that stands for no SQL type. */
        static Optional<Overload> of(Method method) {
            List<Carrier> parameters = Stream.of(method.getParameterTypes())
                    .flatMap(parameter -> Carriers.ofClass(parameter).stream())
                    .toList();
            return Carriers.ofClass(method.getReturnType())
                    .filter(_ -> parameters.size() == method.getParameterCount())
                    .map(result -> new Overload(method, parameters, result));
        }

        /** Impala takes an array of bytes for a STRING, and Hive for a BINARY, so there is a signature for each. */
        Signature signature(boolean binary) {
            return new Signature(
                    parameters.stream().map(carrier -> typeOf(carrier, binary)).toList(), typeOf(result, binary));
        }

        long rawParameters() {
            return parameters.stream().filter(SimpleClass::isRaw).count();
        }

        boolean runs(List<SqlType> arguments, SqlType resultType) {
            return arguments.size() == parameters.size()
                    && result.carries(resultType)
                    && IntStream.range(0, arguments.size())
                            .allMatch(i -> parameters.get(i).carries(arguments.get(i)));
        }
    }

    SimpleClass(Class<?> type) {
        this.type = type;
        // Reflection gives methods in any order, and every host must choose the same.
        overloads = Stream.of(type.getMethods())
                .filter(method -> method.getName().equals("evaluate") && !method.isBridge())
                .flatMap(method -> Overload.of(method).stream())
                .sorted(Comparator.comparingLong(Overload::rawParameters)
                        .thenComparing(overload -> overload.method().toString()))
                .toList();
        if (overloads.isEmpty()) {
            throw new NyalaException(
                    ErrorCode.INVALID_QUERY,
                    "the class " + type.getName() + " has no public evaluate method of only scalar types");
        }
    }

    private static boolean isRaw(Carrier carrier) {
        return carrier.javaClass().equals(BytesWritable.class)
                || carrier.javaClass().equals(byte[].class);
    }

    private static SqlType typeOf(Carrier carrier, boolean binary) {
        if (binary && isRaw(carrier)) {
            return SqlType.BINARY;
        }
        TypeKind kind = carrier.kinds().getFirst();
        return kind == TypeKind.DECIMAL ? ANY_DECIMAL : SqlType.of(kind);
    }

    @Override
    public boolean isDeterministic() {
        return HiveClassReader.isDeterministic(type);
    }

    @Override
    public List<Signature> fixedSignatures() {
        Map<List<SqlType>, Signature> byArguments = new LinkedHashMap<>();
        Stream.of(false, true)
                .flatMap(binary -> overloads.stream().map(overload -> overload.signature(binary)))
                .forEach(signature -> byArguments.putIfAbsent(signature.arguments(), signature));
        return List.copyOf(byArguments.values());
    }

    @Override
    public List<Signature> signaturesFor(List<UserArgument> arguments) {
        return fixedSignatures();
    }

    @Override
    public UserInstance newInstance(List<UserArgument> arguments, SqlType result) throws Throwable {
        List<SqlType> types = arguments.stream().map(UserArgument::type).toList();
        Overload chosen = overloads.stream()
                .filter(overload -> overload.runs(types, result))
                .min(Comparator.comparing(
                        overload -> !overload.signature(true).arguments().equals(types)))
                .orElseThrow(() -> new NyalaException(
                        ErrorCode.TYPE_MISMATCH,
                        "the class %s has no evaluate method for %s. It has: %s"
                                .formatted(type.getName(), new Signature(types, result), fixedSignatures())));
        return new Instance(HiveClassReader.instantiate(type), chosen, types, result);
    }

    private static final class Instance implements UserInstance {
        private final MethodHandle evaluate;
        private final Carrier.Reader[] readers;
        private final boolean[] isPrimitive;
        private final @Nullable Object[] values;
        private final Carrier.Writer writer;
        private final SqlType resultType;

        Instance(Object function, Overload overload, List<SqlType> types, SqlType resultType)
                throws IllegalAccessException {
            Method method = overload.method();
            method.setAccessible(true);
            MethodHandle handle = MethodHandles.lookup().unreflect(method);
            evaluate = (Modifier.isStatic(method.getModifiers()) ? handle : handle.bindTo(function))
                    .asSpreader(Object[].class, types.size())
                    .asType(MethodType.methodType(Object.class, Object[].class));
            readers = new Carrier.Reader[types.size()];
            isPrimitive = new boolean[types.size()];
            values = new Object[types.size()];
            for (int i = 0; i < readers.length; i++) {
                readers[i] = overload.parameters().get(i).readers().apply(types.get(i));
                isPrimitive[i] = method.getParameterTypes()[i].isPrimitive();
            }
            writer = overload.result().writer();
            this.resultType = resultType;
        }

        @Override
        public boolean call(FlatVector[] arguments, int row, FlatVector result, TextBuilder text) throws Throwable {
            for (int i = 0; i < values.length; i++) {
                boolean isNull = arguments[i].isNull(row);
                if (isNull && isPrimitive[i]) {
                    return false;
                }
                values[i] = isNull ? null : readers[i].read(arguments[i], row);
            }
            Object value = (Object) evaluate.invokeExact(values);
            return value != null && writer.write(value, resultType, result, row, text);
        }

        @Override
        public void close() {}
    }
}
