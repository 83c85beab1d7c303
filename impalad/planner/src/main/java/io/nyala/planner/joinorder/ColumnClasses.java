package io.nyala.planner.joinorder;

import io.nyala.planner.expression.Column;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Groups columns that equalities connect, directly or through others. */
final class ColumnClasses {
    private final List<Set<Column>> classes = new ArrayList<>();

    void connect(Column first, Column second) {
        Set<Column> merged = new LinkedHashSet<>();
        for (Set<Column> members : classes) {
            if (members.contains(first) || members.contains(second)) {
                merged.addAll(members);
            }
        }
        classes.removeIf(members -> members.contains(first) || members.contains(second));
        merged.add(first);
        merged.add(second);
        classes.add(merged);
    }

    List<List<Column>> toList() {
        return classes.stream().map(List::copyOf).toList();
    }
}
