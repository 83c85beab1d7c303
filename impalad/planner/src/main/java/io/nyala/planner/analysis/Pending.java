package io.nyala.planner.analysis;

import io.nyala.metadata.error.Position;
import io.nyala.planner.expression.Column;
import io.nyala.planner.expression.Expr;
import io.nyala.planner.logical.Apply;
import io.nyala.planner.logical.Assignment;
import io.nyala.planner.logical.Plan;
import io.nyala.planner.logical.Project;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/** A part of an expression that needs a plan node of its own, and has not been given its input yet. */
sealed interface Pending {
    Column result();

    Position position();

    Plan applyTo(Plan input);

    /** The expression over the input that it reads, such as the left operand of IN. */
    Optional<Expr> needle();

    Pending mapNeedle(UnaryOperator<Expr> mapping);

    boolean readsAnyOf(Set<Column> columns);

    /** @param correlation its uses of the block's columns */
    record Subquery(Plan plan, Apply.Form form, Column result, List<Scope.Use> correlation, Position position)
            implements Pending {
        @Override
        public Plan applyTo(Plan input) {
            return new Apply(input, plan, form, result);
        }

        @Override
        public Optional<Expr> needle() {
            return form instanceof Apply.In in ? Optional.of(in.needle()) : Optional.empty();
        }

        @Override
        public Pending mapNeedle(UnaryOperator<Expr> mapping) {
            return form instanceof Apply.In(Expr needle, Column value)
                    ? new Subquery(plan, new Apply.In(mapping.apply(needle), value), result, correlation, position)
                    : this;
        }

        @Override
        public boolean readsAnyOf(Set<Column> columns) {
            return correlation.stream().anyMatch(use -> columns.contains(use.column()))
                    || needle().filter(needle -> needle.readsAnyOf(columns)).isPresent();
        }
    }

    /** A volatile value that its expression reads several times, and that must be the same each time. */
    record Operand(Expr value, Column result, Position position) implements Pending {
        @Override
        public Plan applyTo(Plan input) {
            return Project.extend(input, List.of(new Assignment(result, value)));
        }

        @Override
        public Optional<Expr> needle() {
            return Optional.of(value);
        }

        @Override
        public Pending mapNeedle(UnaryOperator<Expr> mapping) {
            return new Operand(mapping.apply(value), result, position);
        }

        @Override
        public boolean readsAnyOf(Set<Column> columns) {
            return value.readsAnyOf(columns);
        }
    }
}
