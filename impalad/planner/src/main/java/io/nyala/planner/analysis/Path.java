package io.nyala.planner.analysis;

import io.nyala.metadata.type.Field;
import io.nyala.metadata.type.SqlType;
import io.nyala.metadata.type.TypePaths;
import io.nyala.planner.expression.Expr;
import io.nyala.planner.expression.GetField;
import java.util.ArrayList;
import java.util.List;

/**
 * One meaning of a dotted name: a column, and the members of nested types that the name leads through from there.
 *
 * @param names the name without the table's, if it began with that
 */
record Path(Expr root, List<Field> steps, List<String> names) {
    /** The meanings of names of which the first is a column. */
    static List<Path> from(Namespace columns, List<String> names) {
        List<Path> paths = new ArrayList<>();
        for (Expr root : columns.find(names.getFirst())) {
            TypePaths.follow(root.type(), names.subList(1, names.size()))
                    .ifPresent(steps -> paths.add(new Path(root, steps, names)));
        }
        return paths;
    }

    SqlType type() {
        return steps.isEmpty() ? root.type() : steps.getLast().type();
    }

    /** Whether it leads through the elements of a collection, and so has no single value. */
    boolean entersCollection() {
        return !steps.isEmpty()
                && (TypePaths.isCollection(root.type())
                        || steps.stream()
                                .limit(steps.size() - 1)
                                .map(Field::type)
                                .anyMatch(TypePaths::isCollection));
    }

    /** Whether both lead to the same field, one of them leaving out a name. */
    boolean restates(Path other) {
        return !names.equals(other.names)
                && !entersCollection()
                && !other.entersCollection()
                && value().equals(other.value());
    }

    /** What a path through structs alone gives. */
    Expr value() {
        Expr value = root;
        for (Field step : steps) {
            value = new GetField(value, step);
        }
        return value;
    }
}
