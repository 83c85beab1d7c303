package io.nyala.planner.analysis;

import io.nyala.metadata.error.Position;
import io.nyala.planner.expression.Column;
import io.nyala.planner.expression.Expr;
import io.nyala.planner.logical.Plan;
import io.nyala.planner.logical.Unnest;
import io.nyala.planner.logical.Values;
import io.nyala.sql.tree.Expression;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The arrays that the expressions of one SELECT unnest. They advance together, as those of one UNNEST in FROM do. */
final class Zip {
    static final String FUNCTION = "unnest";

    private final List<Expr> arrays = new ArrayList<>();
    private final List<Unnest.Element> elements = new ArrayList<>();
    private final Map<Expr, Column> items = new HashMap<>();
    private boolean open;

    /** Lets calls add arrays, until {@link #attach}. */
    void open() {
        open = true;
    }

    /** The column that holds the items of a call's array. */
    Expr item(Expression.Call call, Block block) {
        Position position = call.position();
        if (call.arguments().size() != 1) {
            throw Errors.mismatch(position, "UNNEST takes one array here: write a call for each");
        }
        Expression argument = call.arguments().getFirst();
        int mark = block.scope().mark();
        Expr array = CollectionAnalyzer.requireArray(
                block.scalars("UNNEST").analyze(argument), "UNNEST", argument.position());
        block.scope().forgetSince(mark);
        if (block.subqueries().reads(array, Set.copyOf(items.values()))) {
            throw Errors.invalid(position, "UNNEST cannot take the items of another UNNEST of the same SELECT");
        }
        Column item = items.get(array);
        if (item == null) {
            item = add(array, Labels.of(argument), block, position);
        }
        return block.scope().use(item, Labels.of(call), position);
    }

    private Column add(Expr array, String alias, Block block, Position position) {
        if (!open) {
            throw Errors.invalid(position, "UNNEST can stand here only if the select list has the same call");
        }
        Unnest alone =
                Unnest.of(Values.oneRow(), List.of(array), block.environment().columns());
        alone.elements()
                .forEach(element -> elements.add(new Unnest.Element(element.column(), arrays.size(), element.part())));
        arrays.add(array);
        block.scope().addUnlisted(Source.ofElements(alias, alone, 0));
        Column item = alone.columnsOf(0).getFirst();
        items.put(array, item);
        return item;
    }

    Plan attach(Plan input, Subqueries subqueries) {
        open = false;
        return arrays.isEmpty() ? input : new Unnest(subqueries.attach(input, arrays), arrays, elements, false);
    }
}
