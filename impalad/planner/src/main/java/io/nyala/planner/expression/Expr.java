package io.nyala.planner.expression;

import io.nyala.metadata.type.SqlType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** An immutable scalar expression. Equal expressions give equal values, unless they are volatile. */
public sealed interface Expr
        permits Column, Literal, Call, UserCall, And, Or, Case, InList, Coalesce, IsNull, GetField, NestedCall {
    SqlType type();

    List<Expr> operands();

    /** The same operation on other operands, which come in the order of {@link #operands()}. */
    Expr withOperands(List<Expr> operands);

    /** This expression with each operand replaced, or itself if none changes. */
    @SuppressWarnings("ReferenceEquality") // Comparing whole trees at every level would be quadratic.
    default Expr mapOperands(UnaryOperator<Expr> mapping) {
        List<Expr> operands = operands();
        List<Expr> mapped = new ArrayList<>(operands.size());
        boolean changed = false;
        for (Expr operand : operands) {
            Expr replacement = mapping.apply(operand);
            changed |= replacement != operand;
            mapped.add(replacement);
        }
        return changed ? withOperands(mapped) : this;
    }

    default Expr substitute(Map<Column, ? extends Expr> replacements) {
        if (this instanceof Column column) {
            Expr replacement = replacements.get(column);
            return replacement == null ? this : replacement;
        }
        return mapOperands(operand -> operand.substitute(replacements));
    }

    /** Whether the test holds for this expression or any part of it. */
    default boolean anyMatch(Predicate<Expr> test) {
        if (test.test(this)) {
            return true;
        }
        for (Expr operand : operands()) {
            if (operand.anyMatch(test)) {
                return true;
            }
        }
        return false;
    }

    /** The columns that it reads, in order of appearance. */
    default Set<Column> columns() {
        Set<Column> columns = new LinkedHashSet<>();
        addColumnsTo(columns);
        return columns;
    }

    default void addColumnsTo(Collection<Column> columns) {
        if (this instanceof Column column) {
            columns.add(column);
        }
        for (Expr operand : operands()) {
            operand.addColumnsTo(columns);
        }
    }

    default boolean readsAnyOf(Collection<Column> columns) {
        return anyMatch(part -> part instanceof Column column && columns.contains(column));
    }

    default boolean readsOnly(Collection<Column> columns) {
        return !anyMatch(part -> part instanceof Column column && !columns.contains(column));
    }
}
