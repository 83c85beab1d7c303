package io.nyala.metadata.function;

import static java.util.stream.Collectors.joining;

import io.nyala.metadata.type.SqlType;
import java.util.List;

/** The types that a function takes and gives. */
public record Signature(List<SqlType> arguments, SqlType result) {
    public Signature {
        arguments = List.copyOf(arguments);
    }

    /** Such as {@code (INT, STRING)}. */
    public static String describe(List<SqlType> arguments) {
        return arguments.stream().map(SqlType::toString).collect(joining(", ", "(", ")"));
    }

    @Override
    public String toString() {
        return describe(arguments) + " RETURNS " + result;
    }
}
