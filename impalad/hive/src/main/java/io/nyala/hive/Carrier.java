package io.nyala.hive;

import io.nyala.columns.FlatVector;
import io.nyala.functions.call.TextBuilder;
import io.nyala.metadata.type.SqlType;
import io.nyala.metadata.type.TypeKind;
import java.util.List;
import java.util.function.Function;

/**
 * A Java class in which Hive's functions take or give the values of a SQL type.
 *
 * @param kinds the types that it can stand for, the usual one first
 * @param readers makes a reader for one argument, which may reuse one object for all its values
 */
record Carrier(Class<?> javaClass, List<TypeKind> kinds, Function<SqlType, Reader> readers, Writer writer) {
    interface Reader {
        /** The value of a row that is not NULL. */
        Object read(FlatVector values, int row);
    }

    interface Writer {
        /** Stores a string in {@code text}, and anything else in {@code result}. False if the type cannot hold it. */
        boolean write(Object value, SqlType type, FlatVector result, int row, TextBuilder text);
    }

    boolean carries(SqlType type) {
        return kinds.contains(type.kind());
    }
}
