package io.nyala.planner.distribution;

import io.nyala.planner.cost.Estimate;
import io.nyala.planner.cost.Estimator;
import io.nyala.planner.expression.Column;
import io.nyala.planner.logical.Broadcast;
import io.nyala.planner.logical.Exchange;
import io.nyala.planner.logical.Join;
import io.nyala.planner.logical.JoinHints;
import io.nyala.planner.logical.JoinKeys;
import io.nyala.planner.logical.JoinKind;
import io.nyala.planner.logical.Plan;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Brings the two sides of a join together, by whichever way moves the fewest bytes. */
final class JoinDistributor {
    /** What the extra fragment, and the wait for its runtime filters, add to a shuffle. */
    private static final double SHUFFLE_OVERHEAD_BYTES = 1 << 20;

    private final Estimator estimator;
    private final int executors;
    private final Set<Integer> shuffledJoins;
    private int nextJoin;

    JoinDistributor(Estimator estimator, int executors, Set<Integer> shuffledJoins) {
        this.shuffledJoins = shuffledJoins;
        this.estimator = estimator;
        this.executors = executors;
    }

    /** Both sides of a join, partitioned alike, and the bytes that this moves. */
    private record Shuffle(Placed left, Placed right, double bytes) {}

    Placed place(Join join, Placed left, Placed right) {
        JoinKeys split = JoinKeys.of(join);
        boolean canShuffle = !split.keys().isEmpty() && !join.kind().isNullAware() && (left.spread() || right.spread());
        boolean canBroadcast = left.spread() && !join.kind().isDrivenByRight();
        int number = nextJoin++;
        Optional<Broadcast> choice = Optional.empty();
        if (canShuffle) {
            Shuffle shuffle = shuffle(join, split.keys(), left, right);
            if (shuffledJoins.contains(number) || prefersShuffle(join, shuffle, left.spread(), canBroadcast)) {
                return joined(
                        join,
                        split,
                        shuffle.left(),
                        shuffle.right().plan(),
                        shuffle.right().partitioning());
            }
            choice = choiceToBroadcast(join, number);
        }
        if (canBroadcast) {
            return joined(
                    join,
                    split,
                    left,
                    new Exchange(right.plan(), Exchange.Kind.BROADCAST, List.of(), choice),
                    List.of());
        }
        return Placed.onCoordinator(
                join.withInputs(left.gathered().plan(), right.gathered().plan()));
    }

    private boolean prefersShuffle(Join join, Shuffle shuffle, boolean leftIsSpread, boolean canBroadcast) {
        if (leftIsSpread && !canBroadcast) {
            return true;
        }
        double rightBytes = estimator.of(join.right()).bytes();
        return switch (join.hints().distribution()) {
            case SHUFFLE -> true;
            case BROADCAST -> false;
            // One host that takes in the whole right side is no faster than all of them doing so.
            case BY_COST -> shuffle.bytes() < rightBytes * executors;
        };
    }

    private Optional<Broadcast> choiceToBroadcast(Join join, int number) {
        if (executors == 1 || join.hints().distribution() != JoinHints.Distribution.BY_COST) {
            return Optional.empty();
        }
        Estimate right = estimator.of(join.right());
        double rowBytes = right.bytes() / right.rows();
        return Optional.of(
                new Broadcast(number, right.rows(), estimator.of(join.left()).bytes() / (executors - 1) / rowBytes));
    }

    /** A side that is partitioned by some of the keys stays where it is, and the other follows it. */
    private Shuffle shuffle(Join join, List<JoinKeys.Key> keys, Placed left, Placed right) {
        List<Column> leftKeys = keys.stream().map(key -> (Column) key.left()).toList();
        List<Column> rightKeys = keys.stream().map(key -> (Column) key.right()).toList();
        Optional<List<Integer>> ofLeft = left.partitionedWithin(leftKeys);
        Optional<List<Integer>> ofRight = right.partitionedWithin(rightKeys);
        List<Integer> used = ofLeft.or(() -> ofRight)
                .orElseGet(() -> IntStream.range(0, keys.size()).boxed().toList());
        boolean leftStays = ofLeft.isPresent();
        boolean rightStays = ofRight.equals(Optional.of(used));
        return new Shuffle(
                leftStays
                        ? left
                        : left.shuffled(used.stream().map(leftKeys::get).toList()),
                rightStays
                        ? right
                        : right.shuffled(used.stream().map(rightKeys::get).toList()),
                (leftStays ? 0 : probeBytes(join) + SHUFFLE_OVERHEAD_BYTES)
                        + (rightStays ? 0 : estimator.of(join.right()).bytes()));
    }

    /** A runtime filter spares most of the probe rows that have no match, but not all of them. */
    private double probeBytes(Join join) {
        Estimate probe = estimator.of(join.left());
        boolean filtered = join.kind() == JoinKind.INNER || join.kind() == JoinKind.LEFT_SEMI;
        return probe.bytes() * (filtered ? Math.min(1, 2 * estimator.of(join).rows() / probe.rows()) : 1);
    }

    /** A side that is padded with NULLs no longer tells which host a row is on. */
    private static Placed joined(
            Join join, JoinKeys split, Placed left, Plan right, List<Set<Column>> rightPartitioning) {
        JoinKind kind = join.kind();
        List<Set<Column>> partitioning = new ArrayList<>();
        for (int i = 0; i < left.partitioning().size(); i++) {
            Set<Column> leftKey = left.partitioning().get(i);
            Set<Column> key = new HashSet<>(kind.outputsLeft() && !kind.padsLeft() ? leftKey : Set.of());
            if (kind.outputsRight() && !kind.padsRight()) {
                key.addAll(rightPartitioning.isEmpty() ? Set.of() : rightPartitioning.get(i));
                split.equalColumns().stream()
                        .filter(equal -> kind == JoinKind.INNER && leftKey.contains(equal.left()))
                        .forEach(equal -> key.add(equal.right()));
            }
            partitioning.add(key);
        }
        return new Placed(
                join.withInputs(left.plan(), right),
                true,
                partitioning.contains(Set.<Column>of()) ? List.of() : partitioning);
    }
}
