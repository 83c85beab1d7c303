package io.nyala.planner.distribution;

import static java.util.stream.Collectors.toSet;

import io.nyala.planner.expression.Column;
import io.nyala.planner.logical.Assignment;
import io.nyala.planner.logical.Exchange;
import io.nyala.planner.logical.Plan;
import io.nyala.planner.logical.Project;
import io.nyala.planner.logical.Subplan;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * A plan, and where its rows are.
 *
 * @param spread whether they are shared among the executors, and not all on the coordinator
 * @param partitioning if a shuffle put them there, its keys in order, each as the columns that now hold its value
 */
record Placed(Plan plan, boolean spread, List<Set<Column>> partitioning) {
    static Placed onCoordinator(Plan plan) {
        return new Placed(plan, false, List.of());
    }

    static Placed onExecutors(Plan plan) {
        return new Placed(plan, true, List.of());
    }

    /** A node that takes these rows and leaves them where they are. */
    Placed under(Plan node) {
        Plan plan = node.withInputs(List.of(this.plan));
        List<Set<Column>> keys =
                partitioning.stream().map(key -> surviving(key, plan)).toList();
        return new Placed(plan, spread, keys.contains(Set.<Column>of()) ? List.of() : keys);
    }

    private static Set<Column> surviving(Set<Column> key, Plan node) {
        if (node instanceof Subplan subplan && subplan.padsInput()) {
            // Any host may have rows with NULLs in place of the key.
            return Set.of();
        }
        if (node instanceof Project project) {
            return project.assignments().stream()
                    .filter(assignment -> assignment.value() instanceof Column source && key.contains(source))
                    .map(Assignment::column)
                    .collect(toSet());
        }
        return node.outputs().stream().filter(key::contains).collect(toSet());
    }

    Placed gathered() {
        return spread ? onCoordinator(new Exchange(plan, Exchange.Kind.GATHER, List.of())) : this;
    }

    Placed shuffled(List<Column> keys) {
        return new Placed(
                new Exchange(plan, Exchange.Kind.SHUFFLE, keys),
                true,
                keys.stream().map(Set::of).toList());
    }

    /** If rows that agree on these columns are on one host already, the position among them of each shuffle key. */
    Optional<List<Integer>> partitionedWithin(List<Column> columns) {
        List<Integer> positions = partitioning.stream()
                .map(key -> IntStream.range(0, columns.size())
                        .filter(i -> key.contains(columns.get(i)))
                        .findFirst()
                        .orElse(-1))
                .toList();
        return positions.isEmpty() || positions.contains(-1) ? Optional.empty() : Optional.of(positions);
    }
}
