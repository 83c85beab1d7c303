package io.nyala.planner.analysis;

import io.nyala.metadata.error.Position;
import io.nyala.metadata.table.ColumnDescriptor;
import io.nyala.metadata.table.TableDescriptor;
import io.nyala.planner.expression.Column;
import io.nyala.planner.expression.Expr;
import io.nyala.planner.expression.IsNull;
import io.nyala.planner.logical.Plan;
import io.nyala.planner.logical.Scan;
import io.nyala.sql.tree.Identifier;
import io.nyala.sql.tree.Modification;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The rows of a FROM clause that a statement changes: those of one scan of its target. */
record TargetRows(ChangeTarget target, Source source, Scan scan) {
    /** @param name what the statement calls them */
    static TargetRows among(Namespace names, List<String> name, ChangeTarget target, Position position) {
        TableDescriptor table = target.table();
        List<Source> found = names.sources().stream()
                .filter(source -> source.answersTo(name))
                .toList();
        if (found.isEmpty()) {
            found = names.sources().stream()
                    .filter(source -> source.rows().plan() instanceof Scan scan
                            && scan.table().name().equals(table.name()))
                    .toList();
        }
        String quoted = "`" + String.join(".", name) + "`";
        if (found.size() > 1) {
            throw Errors.ambiguous(
                    position, quoted + " may mean several tables of FROM: name the one to change by its alias");
        } else if (found.isEmpty()) {
            throw Errors.invalid(position, "FROM must give the rows of " + quoted + ", the table that is changed");
        } else if (!(found.getFirst().rows().plan() instanceof Scan scan)
                || !scan.table().equals(table)) {
            throw Errors.invalid(
                    position,
                    quoted + " cannot be changed: here it is not the table " + table.name() + " as it is now");
        } else {
            return new TargetRows(target, found.getFirst(), scan);
        }
    }

    /** None of these is ever NULL. */
    List<Column> identity() {
        return target.key().isEmpty()
                ? scan.outputs()
                        .subList(scan.table().columns().size(), scan.outputs().size())
                : target.key().stream().map(this::old).toList();
    }

    /** False where an outer join has found no row of the target. */
    Expr isPresent() {
        return Predicates.not(new IsNull(identity().getLast()));
    }

    Column old(String column) {
        return scan.outputs()
                .get(scan.table().columns().stream()
                        .map(ColumnDescriptor::name)
                        .toList()
                        .indexOf(column));
    }

    /** The new values of a SET clause, by their columns. */
    Map<String, Expr> assign(List<Modification.Assignment> assignments, Block block, Plan input) {
        Map<String, Expr> values = new LinkedHashMap<>();
        for (Modification.Assignment assignment : assignments) {
            Identifier name = assignment.column();
            if (!source.answersTo(assignment.qualifier())) {
                throw Errors.invalid(
                        name.position(),
                        "SET takes whole columns of %s, and `%s.%s` is none"
                                .formatted(source.description(), String.join(".", assignment.qualifier()), name));
            }
            ColumnDescriptor column = target.column(name);
            if (target.key().contains(column.name())) {
                throw Errors.invalid(
                        name.position(), "`" + name + "` is part of the table's key, which cannot be updated");
            }
            Expr value = block.scalars("SET").analyze(assignment.value());
            if (values.put(
                            column.name(),
                            target.convert(
                                    value, input, column, assignment.value().position()))
                    != null) {
                throw Errors.invalid(name.position(), "the column `" + name + "` is set twice");
            }
        }
        return values;
    }
}
