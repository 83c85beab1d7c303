package io.nyala.planner.analysis;

import io.nyala.columns.Value;
import io.nyala.functions.Coercion;
import io.nyala.functions.FunctionDoc;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.error.Position;
import io.nyala.metadata.type.Field;
import io.nyala.metadata.type.SqlType;
import io.nyala.metadata.type.TypeKind;
import io.nyala.metadata.type.TypePaths;
import io.nyala.planner.expression.Expr;
import io.nyala.planner.expression.GetField;
import io.nyala.planner.expression.Literal;
import io.nyala.planner.expression.NestedCall;
import io.nyala.sql.tree.Expression;
import io.nyala.sql.tree.Identifier;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Types the functions and operators that make nested values or look into them. */
public final class NestedFunctions {
    private static final List<FunctionDoc> DOCS = List.of(
            new FunctionDoc(
                    "array", "T... -> ARRAY<T>", "An array of the arguments.", "array(1, NULL, 3) -> [1,null,3]"),
            new FunctionDoc(
                    "map",
                    "K, V, ... -> MAP<K,V>",
                    "A map of the keys and values, which alternate.",
                    "map('a', 1, 'b', 2) -> {\"a\":1,\"b\":2}"),
            new FunctionDoc(
                    "named_struct",
                    "STRING, T, ... -> STRUCT",
                    "A struct of the constant names and the values, which alternate.",
                    "named_struct('x', 1, 'y', 'b') -> {\"x\":1,\"y\":\"b\"}"),
            new FunctionDoc(
                    "size", "ARRAY | MAP -> INT", "The number of elements, or -1 for NULL.", "size(array(7, 8)) -> 2"),
            new FunctionDoc(
                    "array_contains",
                    "ARRAY<T>, T -> BOOLEAN",
                    "Whether an item equals the value. It is false if either argument is NULL.",
                    "array_contains(array(7, 8), 8) -> true"),
            new FunctionDoc(
                    "map_keys", "MAP<K,V> -> ARRAY<K>", "The keys of a map.", "map_keys(map(1, 10, 2, 20)) -> [1,2]"),
            new FunctionDoc(
                    "map_values",
                    "MAP<K,V> -> ARRAY<V>",
                    "The values of a map.",
                    "map_values(map(1, 10, 2, 20)) -> [10,20]"),
            new FunctionDoc(
                    Zip.FUNCTION,
                    "ARRAY<T> -> T",
                    "A row for each item. The calls of one SELECT advance together, and shorter arrays give NULL.",
                    "unnest(array(7, 8)) ORDER BY 1 -> 7; 8"));

    private static final Set<String> NAMES =
            DOCS.stream().flatMap(doc -> doc.names().stream()).collect(Collectors.toUnmodifiableSet());

    private NestedFunctions() {}

    public static List<FunctionDoc> docs() {
        return DOCS;
    }

    static Set<String> names() {
        return NAMES;
    }

    static Optional<Expr> function(Expression.Call call, ExpressionAnalyzer analyzer) {
        if (call.name().equals(Zip.FUNCTION)) {
            return Optional.of(analyzer.block().zip().item(call, analyzer.block()));
        }
        return NAMES.contains(call.name())
                ? Optional.of(bind(call.name(), analyzer.analyze(call.arguments()), call.position()))
                : Optional.empty();
    }

    private static Expr bind(String name, List<Expr> arguments, Position position) {
        List<TypeKind> kinds =
                arguments.stream().map(value -> value.type().kind()).toList();
        boolean takesMap = kinds.equals(List.of(TypeKind.MAP));
        boolean inPairs = arguments.size() % 2 == 0;
        boolean fits = switch (name) {
            case "array" -> true;
            case "map" -> inPairs;
            case "named_struct" -> inPairs && !kinds.isEmpty();
            case "size" -> takesMap || kinds.equals(List.of(TypeKind.ARRAY));
            case "array_contains" -> kinds.size() == 2 && kinds.getFirst() == TypeKind.ARRAY;
            default -> takesMap;
        };
        if (!fits) {
            throw mismatch(name, arguments, position);
        }
        return switch (name) {
            case "array" -> array(Casts.unify(arguments, "array()", position));
            case "map" -> map(arguments, position);
            case "named_struct" -> struct(arguments, position);
            case "size" -> NestedCall.on(NestedCall.Kind.SIZE, arguments);
            case "array_contains" ->
                search(NestedCall.Kind.CONTAINS, arguments.getFirst(), arguments.getLast(), position);
            case "map_keys" -> NestedCall.on(NestedCall.Kind.MAP_KEYS, arguments);
            default -> NestedCall.on(NestedCall.Kind.MAP_VALUES, arguments);
        };
    }

    private static NyalaException mismatch(String name, List<Expr> arguments, Position position) {
        String taken = DOCS.stream()
                .filter(doc -> doc.names().contains(name))
                .map(doc -> doc.signatures().getFirst().split(" -> ", -1)[0])
                .collect(Collectors.joining());
        String given = arguments.stream().map(value -> value.type().toString()).collect(Collectors.joining(", "));
        return Errors.mismatch(position, name + "() does not take (" + given + "), but (" + taken + ")");
    }

    static Expr subscript(Expr collection, Expr index, Position position) {
        if (collection.type().kind() == TypeKind.MAP) {
            return search(NestedCall.Kind.VALUE, collection, index, position);
        }
        if (collection.type().kind() != TypeKind.ARRAY) {
            throw Errors.mismatch(position, "a subscript needs an ARRAY or a MAP, not " + collection.type());
        }
        if (!index.type().isInteger() && !index.type().equals(SqlType.NULL)) {
            throw Errors.mismatch(position, "the subscript of an array must be an integer, not " + index.type());
        }
        return NestedCall.on(
                NestedCall.Kind.ITEM, List.of(collection, Casts.implicit(index, SqlType.BIGINT, position)));
    }

    static Expr field(Expr struct, Identifier name) {
        if (struct.type().kind() != TypeKind.STRUCT) {
            throw Errors.mismatch(name.position(), "only a STRUCT has fields, and this is " + struct.type());
        }
        return new GetField(
                struct,
                TypePaths.member(struct.type(), name.name())
                        .orElseThrow(() -> Unresolved.field(name.name(), "the value", struct.type(), name.position())));
    }

    /** Compares an array's items, or a map's keys, with a value. */
    private static Expr search(NestedCall.Kind kind, Expr collection, Expr needle, Position position) {
        List<Field> parts = collection.type().fields();
        SqlType own = parts.getFirst().type();
        SqlType type = Coercion.comparisonType(own, needle.type())
                .orElseThrow(() -> Errors.mismatch(position, "cannot compare " + own + " with " + needle.type()));
        SqlType widened = parts.size() == 1
                ? SqlType.array(type)
                : SqlType.map(type, parts.getLast().type());
        Expr searched = Coercion.preservesValue(own, type) ? collection : Casts.implicit(collection, widened, position);
        return NestedCall.on(kind, List.of(searched, Casts.implicit(needle, type, position)));
    }

    private static Expr array(List<Expr> items) {
        return new NestedCall(NestedCall.Kind.ARRAY, items, SqlType.array(commonType(items)));
    }

    private static Expr map(List<Expr> arguments, Position position) {
        List<Expr> keys = Casts.unify(everyOther(arguments, 0), "map()", position);
        List<Expr> values = Casts.unify(everyOther(arguments, 1), "map()", position);
        keys.forEach(key -> Casts.requireScalar(key, "the key of a map", position));
        SqlType type = SqlType.map(commonType(keys), commonType(values));
        List<Expr> entries = IntStream.range(0, keys.size())
                .<Expr>mapToObj(i ->
                        new NestedCall(NestedCall.Kind.STRUCT, List.of(keys.get(i), values.get(i)), type.elementType()))
                .toList();
        return new NestedCall(NestedCall.Kind.MAP, entries, type);
    }

    private static Expr struct(List<Expr> arguments, Position position) {
        List<Field> fields = new ArrayList<>();
        Set<String> names = new HashSet<>();
        for (int i = 0; i < arguments.size(); i += 2) {
            if (!(arguments.get(i) instanceof Literal(Value.OfBytes text, SqlType type)) || !type.isText()) {
                throw Errors.mismatch(position, "named_struct() needs a string literal as the name of each field");
            }
            String name = text.bytes().toStringUtf8().toLowerCase(Locale.ROOT);
            if (!names.add(name)) {
                throw Errors.ambiguous(position, "named_struct() names the field `" + name + "` twice");
            }
            fields.add(new Field(name, arguments.get(i + 1).type()));
        }
        return new NestedCall(NestedCall.Kind.STRUCT, everyOther(arguments, 1), SqlType.struct(fields));
    }

    private static SqlType commonType(List<Expr> unified) {
        return unified.isEmpty() ? SqlType.NULL : unified.getFirst().type();
    }

    private static List<Expr> everyOther(List<Expr> arguments, int first) {
        return IntStream.range(0, arguments.size() / 2)
                .mapToObj(pair -> arguments.get(2 * pair + first))
                .toList();
    }
}
