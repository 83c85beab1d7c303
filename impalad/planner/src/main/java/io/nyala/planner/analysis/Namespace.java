package io.nyala.planner.analysis;

import io.nyala.planner.expression.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The names that a FROM clause, or a part of one, makes visible. */
sealed interface Namespace permits Source, Namespace.Joined, Namespace.Empty {
    Namespace EMPTY = new Empty();

    /** Everything that a name without a qualifier may mean. */
    List<Expr> find(String name);

    /** From left to right. */
    List<Source> sources();

    record Empty() implements Namespace {
        @Override
        public List<Expr> find(String name) {
            return List.of();
        }

        @Override
        public List<Source> sources() {
            return List.of();
        }
    }

    /**
     * Both sides of a join.
     *
     * @param shared what each name of a USING clause means by itself
     */
    record Joined(Namespace left, Namespace right, Map<String, Expr> shared) implements Namespace {
        @Override
        public List<Expr> find(String name) {
            Expr merged = shared.get(name);
            return merged != null ? List.of(merged) : concat(left.find(name), right.find(name));
        }

        @Override
        public List<Source> sources() {
            return concat(left.sources(), right.sources());
        }

        private static <T> List<T> concat(List<T> first, List<T> second) {
            if (first.isEmpty() || second.isEmpty()) {
                return first.isEmpty() ? second : first;
            }
            List<T> both = new ArrayList<>(first);
            both.addAll(second);
            return both;
        }
    }
}
