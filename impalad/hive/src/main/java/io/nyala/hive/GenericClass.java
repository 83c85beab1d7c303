package io.nyala.hive;

import io.nyala.columns.FlatVector;
import io.nyala.functions.call.TextBuilder;
import io.nyala.functions.user.UserArgument;
import io.nyala.functions.user.UserClass;
import io.nyala.functions.user.UserInstance;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.function.Signature;
import io.nyala.metadata.type.HiveTypes;
import io.nyala.metadata.type.SqlType;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorConverters;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorConverters.Converter;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.jspecify.annotations.Nullable;

/** A class that extends GenericUDF. It looks at the arguments of each call, and says what it will give. */
record GenericClass(Class<? extends GenericUDF> type) implements UserClass {
    @Override
    public boolean isDeterministic() {
        return HiveClassReader.isDeterministic(type);
    }

    @Override
    public List<Signature> fixedSignatures() {
        return List.of();
    }

    @Override
    public List<Signature> signaturesFor(List<UserArgument> given) throws Throwable {
        List<UserArgument> arguments = given.stream()
                .map(argument ->
                        argument.type().isText() ? new UserArgument(SqlType.STRING, argument.constant()) : argument)
                .toList();
        try (GenericUDF function = HiveClassReader.instantiate(type)) {
            SqlType result = typeOf(initialize(function, arguments));
            return List.of(new Signature(types(arguments), result));
        }
    }

    @Override
    public UserInstance newInstance(List<UserArgument> arguments, SqlType result) throws Throwable {
        GenericUDF function = HiveClassReader.instantiate(type);
        PrimitiveObjectInspector inspector = initialize(function, arguments);
        if (typeOf(inspector).kind() != result.kind()) {
            function.close();
            throw new NyalaException(
                    ErrorCode.TYPE_MISMATCH,
                    "the class %s gives %s for %s, not %s"
                            .formatted(
                                    type.getName(), typeOf(inspector), Signature.describe(types(arguments)), result));
        }
        return new Instance(function, inspector, types(arguments), result);
    }

    private PrimitiveObjectInspector initialize(GenericUDF function, List<UserArgument> arguments) {
        ObjectInspector result;
        try {
            result = function.initialize(
                    arguments.stream().map(GenericClass::inspector).toArray(ObjectInspector[]::new));
        } catch (UDFArgumentException e) {
            throw new NyalaException(
                    ErrorCode.TYPE_MISMATCH,
                    "the class %s does not take %s: %s"
                            .formatted(type.getName(), Signature.describe(types(arguments)), e.getMessage()));
        }
        if (!(result instanceof PrimitiveObjectInspector primitive)) {
            throw new NyalaException(ErrorCode.NOT_SUPPORTED, "a UDF cannot give the type " + result.getTypeName());
        }
        return primitive;
    }

    private static List<SqlType> types(List<UserArgument> arguments) {
        return arguments.stream().map(UserArgument::type).toList();
    }

    private static ObjectInspector inspector(UserArgument argument) {
        SqlType type = argument.type();
        if (type.equals(SqlType.NULL)) {
            return PrimitiveObjectInspectorFactory.writableVoidObjectInspector;
        }
        Carrier.Reader reader = reader(type);
        PrimitiveTypeInfo info = TypeInfoFactory.getPrimitiveTypeInfo(HiveTypes.format(type));
        return argument.constant()
                .<ObjectInspector>map(
                        value -> PrimitiveObjectInspectorFactory.getPrimitiveWritableConstantObjectInspector(
                                info, value.isNull(0) ? null : reader.read(value, 0)))
                .orElseGet(() -> PrimitiveObjectInspectorFactory.getPrimitiveWritableObjectInspector(info));
    }

    /** No value of the type NULL is ever read, so any reader will do for it. */
    private static Carrier.Reader reader(SqlType type) {
        return Carriers.ofType(type.equals(SqlType.NULL) ? SqlType.BOOLEAN : type)
                .readers()
                .apply(type);
    }

    private static SqlType typeOf(PrimitiveObjectInspector inspector) {
        return switch (inspector.getPrimitiveCategory()) {
            case VOID -> SqlType.BOOLEAN;
            case CHAR, VARCHAR -> SqlType.STRING;
            case BOOLEAN, BYTE, SHORT, INT, LONG, FLOAT, DOUBLE, STRING, BINARY, DATE, TIMESTAMP, DECIMAL ->
                HiveTypes.parse(inspector.getTypeName());
            default ->
                throw new NyalaException(
                        ErrorCode.NOT_SUPPORTED, "a UDF cannot give the type " + inspector.getTypeName());
        };
    }

    private static final class Instance implements UserInstance {
        private final GenericUDF function;
        private final Deferred[] deferred;
        private final Converter converter;
        private final Carrier.Writer writer;
        private final SqlType resultType;
        private FlatVector[] columns = {};
        private int row;

        Instance(GenericUDF function, PrimitiveObjectInspector result, List<SqlType> types, SqlType resultType) {
            this.function = function;
            this.resultType = resultType;
            deferred = new Deferred[types.size()];
            Arrays.setAll(deferred, i -> new Deferred(i, reader(types.get(i))));
            converter = ObjectInspectorConverters.getConverter(
                    result, inspector(new UserArgument(resultType, Optional.empty())));
            writer = Carriers.ofType(resultType).writer();
        }

        @Override
        public boolean call(FlatVector[] arguments, int at, FlatVector result, TextBuilder text) throws HiveException {
            columns = arguments;
            row = at;
            Object given = function.evaluate(deferred);
            Object value = given == null ? null : converter.convert(given);
            return value != null && writer.write(value, resultType, result, row, text);
        }

        @Override
        public void close() throws IOException {
            function.close();
        }

        /** An argument that is converted only if the function asks for it. */
        private final class Deferred implements GenericUDF.DeferredObject {
            private final int index;
            private final Carrier.Reader reader;

            Deferred(int index, Carrier.Reader reader) {
                this.index = index;
                this.reader = reader;
            }

            @Override
            public void prepare(int version) {}

            @Override
            public @Nullable Object get() {
                return columns[index].isNull(row) ? null : reader.read(columns[index], row);
            }
        }
    }
}
