package io.nyala.planner.logical;

import io.nyala.planner.expression.And;
import io.nyala.planner.expression.Column;
import io.nyala.planner.expression.Expr;
import java.util.Collection;
import java.util.List;
import java.util.function.UnaryOperator;

/** The rows for which all conjuncts are true. */
public record Filter(Plan input, List<Expr> conjuncts) implements Plan {
    public Filter {
        conjuncts = List.copyOf(conjuncts);
    }

    public Filter(Plan input, Expr condition) {
        this(input, And.conjuncts(condition));
    }

    /** A filter, or the input itself if there is nothing to test. */
    public static Plan of(Plan input, Collection<Expr> conjuncts) {
        return conjuncts.isEmpty() ? input : new Filter(input, List.copyOf(conjuncts));
    }

    @Override
    public List<Column> outputs() {
        return input.outputs();
    }

    @Override
    public List<Plan> inputs() {
        return List.of(input);
    }

    @Override
    public Plan withInputs(List<Plan> inputs) {
        return new Filter(inputs.getFirst(), conjuncts);
    }

    @Override
    public List<Expr> expressions() {
        return conjuncts;
    }

    @Override
    public Plan mapExpressions(UnaryOperator<Expr> mapping) {
        return new Filter(input, And.of(conjuncts.stream().map(mapping).toList()));
    }
}
