package io.nyala.functions.aggregate;

import io.nyala.functions.FunctionDoc;
import io.nyala.metadata.type.SqlType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The declaration of an aggregate function.
 *
 * @param parameters the arguments after the first, if they must be constants
 * @param ignoresDuplicates whether DISTINCT changes nothing
 */
public record AggregateFunction(FunctionDoc doc, Binder binder, List<Parameter> parameters, boolean ignoresDuplicates) {
    public interface Binder {
        /** Nothing if the function does not take these types. */
        @Nullable
        BoundAggregate bind(String name, List<SqlType> types);
    }

    interface UnaryBinder {
        @Nullable
        BoundAggregate bind(String name, SqlType type);
    }

    /** A constant argument: a number within bounds, or an array of such. */
    public record Parameter(String meaning, int min, int max) {}

    static AggregateFunction of(String names, String signature, String doc, String example, Binder binder) {
        return new AggregateFunction(new FunctionDoc(names, signature, doc, example), binder, List.of(), false);
    }

    /** A function of one argument that is not of a nested type. */
    static AggregateFunction unary(String names, String signature, String doc, String example, UnaryBinder binder) {
        return of(
                names,
                signature,
                doc,
                example,
                (name, types) ->
                        types.size() == 1 && !types.getFirst().isNested() ? binder.bind(name, types.getFirst()) : null);
    }

    AggregateFunction with(Parameter... constants) {
        return new AggregateFunction(doc, binder, List.of(constants), ignoresDuplicates);
    }

    AggregateFunction ignoringDuplicates() {
        return new AggregateFunction(doc, binder, parameters, true);
    }

    static boolean isNumber(SqlType type) {
        return type.isNumeric() || type.equals(SqlType.BOOLEAN) || type.equals(SqlType.NULL);
    }

    /** The type that a function of any scalar sees: CHAR and VARCHAR as STRING, and a bare NULL as BOOLEAN. */
    static SqlType promoted(SqlType type) {
        if (type.isText()) {
            return SqlType.STRING;
        }
        return type.equals(SqlType.NULL) ? SqlType.BOOLEAN : type;
    }
}
