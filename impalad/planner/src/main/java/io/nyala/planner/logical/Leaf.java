package io.nyala.planner.logical;

import io.nyala.planner.expression.Expr;
import java.util.List;

/** A node that has no inputs. */
public sealed interface Leaf extends Plan permits Scan, Values, CatalogRows, ParentRows, SharedRows {
    @Override
    default List<Plan> inputs() {
        return List.of();
    }

    @Override
    default Plan withInputs(List<Plan> inputs) {
        return this;
    }

    @Override
    default List<Expr> expressions() {
        return List.of();
    }
}
