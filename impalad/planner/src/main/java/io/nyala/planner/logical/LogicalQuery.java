package io.nyala.planner.logical;

import io.nyala.metadata.type.Field;
import io.nyala.planner.expression.Column;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A whole query.
 *
 * @param plan its rows are in order if it is a Sort under any of Project, Filter and Limit
 * @param results outputs of the plan in the client's order; a column may come more than once
 * @param names what the client calls each result
 */
public record LogicalQuery(Plan plan, List<Column> results, List<String> names) {
    public LogicalQuery {
        results = List.copyOf(results);
        names = List.copyOf(names);
    }

    /** The name and type of each result. */
    public List<Field> fields() {
        return IntStream.range(0, results.size())
                .mapToObj(i -> new Field(names.get(i), results.get(i).type()))
                .toList();
    }
}
