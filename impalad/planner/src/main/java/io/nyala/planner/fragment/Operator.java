package io.nyala.planner.fragment;

import io.nyala.planner.cost.Estimate;
import io.nyala.planner.expression.Column;
import io.nyala.planner.expression.Expr;
import io.nyala.planner.logical.Exchange;
import io.nyala.planner.logical.Plan;
import io.nyala.planner.logical.SharedRows;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A node as an executor runs it. A filter over a scan has become part of the scan, and a projection that only drops
 * columns part of the node below it.
 *
 * @param plan the logical node, whose own inputs no longer count
 * @param conjuncts what a scan tests
 * @param summary of a scan whose rows are only counted or searched for extremes
 * @param layout the columns that it puts out, in order
 * @param inputs if it {@link #readsFragment}, the root of that
 */
public record Operator(
        int id,
        Plan plan,
        List<Expr> conjuncts,
        Optional<ScanSummary> summary,
        List<Column> layout,
        List<Operator> inputs,
        Estimate estimate) {
    Operator withLayout(List<Column> columns) {
        return new Operator(id, plan, conjuncts, summary, columns, inputs, estimate);
    }

    Operator withSummary(Optional<ScanSummary> wanted) {
        return new Operator(id, plan, conjuncts, wanted, layout, inputs, estimate);
    }

    /** Whether its rows come from another fragment. */
    public boolean readsFragment() {
        return plan instanceof Exchange || plan instanceof SharedRows;
    }

    /** This operator and all below it in the same fragment, each before its inputs. */
    public List<Operator> inFragment() {
        List<Operator> operators = new ArrayList<>(List.of(this));
        if (!readsFragment()) {
            inputs.forEach(input -> operators.addAll(input.inFragment()));
        }
        return operators;
    }
}
