package io.nyala.planner.analysis;

import io.nyala.planner.expression.Column;
import io.nyala.planner.expression.ColumnAllocator;
import io.nyala.planner.expression.Expr;
import io.nyala.planner.logical.Expand;
import io.nyala.sql.tree.Identifier;
import io.nyala.sql.tree.Relation;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Analyses UNPIVOT, which repeats each row once for every column that it lists. */
final class UnpivotAnalyzer {
    private UnpivotAnalyzer() {}

    /** {@code block} knows the columns of {@code source}. */
    static Rows analyze(Relation.Unpivot unpivot, Rows source, Block block) {
        Set<String> listed = new HashSet<>();
        List<Expr> values = new ArrayList<>();
        List<Expr> headers = new ArrayList<>();
        for (Relation.Unpivot.Item item : unpivot.items()) {
            Identifier name = item.column();
            if (!listed.add(name.name())) {
                throw Errors.invalid(name.position(), "UNPIVOT lists `" + name + "` twice");
            }
            values.add(block.scope().resolve(List.of(name.name()), name.position()));
            headers.add(item.header()
                    .map(header -> Constants.literal(header, "a label of UNPIVOT", block))
                    .orElseGet(() -> Literals.text(name.name())));
        }
        values = Casts.unify(values, "the list of columns of UNPIVOT", unpivot.position());
        headers = Casts.unify(headers, "the list of labels of UNPIVOT", unpivot.position());

        List<Column> kept = new ArrayList<>();
        List<String> names = new ArrayList<>();
        for (int i = 0; i < source.columns().size(); i++) {
            if (!listed.contains(source.names().get(i))) {
                kept.add(source.columns().get(i));
                names.add(source.names().get(i));
            }
        }
        ColumnAllocator allocator = block.environment().columns();
        List<Column> added = List.of(
                allocator.allocate(
                        declare(unpivot.value(), names), values.getFirst().type()),
                allocator.allocate(
                        declare(unpivot.header(), names), headers.getFirst().type()));

        List<Column> passed = kept.stream().distinct().toList();
        List<List<Expr>> projections = new ArrayList<>();
        for (int i = 0; i < values.size(); i++) {
            block.environment().budget().spend(passed.size(), unpivot.position());
            projections.add(concat(passed, List.of(values.get(i), headers.get(i))));
        }
        return new Rows(new Expand(source.plan(), projections, concat(passed, added)), concat(kept, added), names);
    }

    private static String declare(Identifier name, List<String> names) {
        if (names.contains(name.name())) {
            throw Errors.ambiguous(name.position(), "UNPIVOT would give two columns the name `" + name + "`");
        }
        names.add(name.name());
        return name.name();
    }

    private static <T> List<T> concat(List<? extends T> first, List<? extends T> second) {
        List<T> both = new ArrayList<>(first);
        both.addAll(second);
        return both;
    }
}
