package io.nyala.exec.scan;

import io.nyala.columns.Batch;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.exec.expression.Expressions;
import io.nyala.exec.expression.Selector;
import io.nyala.functions.call.Warnings;
import io.nyala.proto.PlanProto.Expression;
import io.nyala.storage.scan.RowFilter;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Conjuncts that are tested as one filter, because they read the same columns: the two ends of a range, say. */
record ConjunctGroup(List<Expression> conjuncts, BitSet columns, boolean canFail) {

    /** A conjunct that can fail stays alone, and comes after all that might be meant to guard it. */
    static List<ConjunctGroup> of(List<Expression> conjuncts) {
        Map<BitSet, List<Expression>> safe = new LinkedHashMap<>();
        List<ConjunctGroup> fallible = new ArrayList<>();
        for (Expression conjunct : conjuncts) {
            BitSet columns = Expressions.columnsOf(conjunct);
            if (Expressions.canFail(conjunct)) {
                fallible.add(new ConjunctGroup(List.of(conjunct), columns, true));
            } else {
                safe.computeIfAbsent(columns, _ -> new ArrayList<>()).add(conjunct);
            }
        }
        List<ConjunctGroup> groups = new ArrayList<>();
        safe.forEach((columns, members) -> groups.add(new ConjunctGroup(members, columns, false)));
        groups.addAll(fallible);
        return groups;
    }

    /** A filter for one thread. */
    RowFilter newFilter(MemoryAccount memory, Warnings warnings) {
        Selector selector = Selector.of(conjuncts, memory, warnings);
        return new RowFilter() {
            @Override
            public int[] columns() {
                return columns.stream().toArray();
            }

            @Override
            public int select(Batch batch, int[] rows) {
                return selector.select(batch, rows);
            }

            @Override
            public boolean canFail() {
                return canFail;
            }
        };
    }
}
