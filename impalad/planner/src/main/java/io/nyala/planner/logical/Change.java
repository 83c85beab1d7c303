package io.nyala.planner.logical;

import io.nyala.metadata.table.TableDescriptor;
import io.nyala.metadata.type.Field;
import io.nyala.planner.expression.Column;
import io.nyala.planner.expression.Expr;
import io.nyala.proto.SourceProto.ChangeKind;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Gives its input to the writers of a table's source. It is only ever the root of a plan.
 *
 * @param outputs how many rows a writer was given, how many of those it refused, and a receipt or NULL
 */
public record Change(Plan input, Target target, Row row, Arrangement arrangement, List<Column> outputs)
        implements Plan {
    /** @param fields the columns that writers are told of */
    public record Target(TableDescriptor table, ChangeKind kind, String writeId, List<Field> fields) {}

    /**
     * The parts of each row of the input.
     *
     * @param values one for each of the target's fields, or none for DELETE
     * @param identity of the row that is updated or deleted
     * @param action of MERGE, the number of the row's own {@link ChangeKind}
     * @param occurrence numbers the rows of one identity, where a second one is an error
     */
    public record Row(
            List<Column> values, List<Column> identity, Optional<Column> action, Optional<Column> occurrence) {}

    /**
     * How rows are to reach the writers.
     *
     * @param clustering rows that agree in these go to one writer of their host
     * @param shuffle whether they also go to one host, unless that is left to cost
     * @param order in which each host gets them, and then only once it has all
     */
    public record Arrangement(List<Column> clustering, Optional<Boolean> shuffle, List<Column> order) {}

    public Change {
        outputs = List.copyOf(outputs);
    }

    /** For a plan that is otherwise finished, since this sort is each host's own. */
    public Change withInputInOrder() {
        List<SortKey> keys = arrangement.order().stream()
                .map(column -> new SortKey(column, false, false))
                .toList();
        return keys.isEmpty() ? this : withInputs(List.of(new Sort(input, keys)));
    }

    @Override
    public List<Plan> inputs() {
        return List.of(input);
    }

    @Override
    public Change withInputs(List<Plan> inputs) {
        return new Change(inputs.getFirst(), target, row, arrangement, outputs);
    }

    @Override
    public List<Expr> expressions() {
        return Stream.of(
                        row.values().stream(),
                        row.identity().stream(),
                        row.action().stream(),
                        row.occurrence().stream())
                .<Expr>flatMap(columns -> columns)
                .toList();
    }
}
