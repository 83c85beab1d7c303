package io.nyala.exec.fragment;

import static org.assertj.core.api.Assertions.assertThat;

import io.nyala.columns.Value;
import io.nyala.metadata.type.SqlType;
import io.nyala.proto.PlanProto;
import io.nyala.proto.PlanProto.FrameBound;
import io.nyala.proto.PlanProto.PlanNode;
import io.nyala.proto.PlanProto.WindowCall;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Windows against a walk over the whole partition for every row. */
class WindowTest {
    private static final int PARTITION = 0;
    private static final int KEY = 1;
    private static final int NUMBER = 2;
    private static final int TEXT = 3;
    // The input goes on with a number that breaks ties, and with the limits of a RANGE.
    private static final int ID = 4;
    private static final int EARLIER = 5;
    private static final int LATER = 6;

    private record Input(List<SqlType> types, List<List<Value>> rows, boolean partitioned, PlanProto.SortKey key) {
        static Input of(Random random) {
            List<SqlType> types =
                    List.of(RandomRows.types(random, 1).getFirst(), SqlType.BIGINT, SqlType.BIGINT, SqlType.STRING);
            PlanProto.SortKey key = PlanProto.SortKey.newBuilder()
                    .setColumn(KEY)
                    .setDescending(random.nextBoolean())
                    .setNullsFirst(random.nextBoolean())
                    .build();
            long reach = random.nextInt(6) * (key.getDescending() ? -1L : 1L);
            List<List<Value>> rows = new ArrayList<>();
            for (List<Value> row : RandomRows.rows(random, types, random.nextInt(300), 2 + random.nextInt(30), 1)) {
                Value id = new Value.OfLong(rows.size());
                rows.add(Fragments.concat(row, List.of(id, plus(row.get(KEY), -reach), plus(row.get(KEY), reach))));
            }
            Collections.shuffle(rows, random);
            return new Input(
                    Fragments.concat(types, Collections.nCopies(3, SqlType.BIGINT)), rows, random.nextBoolean(), key);
        }

        List<Integer> partitionKeys() {
            return partitioned ? List.of(PARTITION) : List.of();
        }

        List<PlanProto.SortKey> order() {
            return List.of(key, PlanProto.SortKey.newBuilder().setColumn(ID).build());
        }

        int compare(Value left, Value right) {
            if (left.isNull() || right.isNull()) {
                return key.getNullsFirst() ? right.compareTo(left) : left.compareTo(right);
            }
            return key.getDescending() ? right.compareTo(left) : left.compareTo(right);
        }

        Collection<List<List<Value>>> partitions() {
            return rows.stream()
                    .sorted(Comparator.<List<Value>, Value>comparing(row -> row.get(KEY), this::compare)
                            .thenComparing(row -> row.get(ID)))
                    .collect(Collectors.groupingBy(row -> partitioned ? row.get(PARTITION) : Value.NULL))
                    .values();
        }
    }

    @Property(seed = "11", tries = 150)
    void equalsAWalkOverThePartition(@ForAll long seed) {
        Random random = new Random(seed);
        Input input = Input.of(random);
        List<WindowCall> calls =
                Stream.generate(() -> call(random, input)).limit(4).toList();
        List<List<Value>> expected = new ArrayList<>();
        for (List<List<Value>> partition : input.partitions()) {
            for (int row : Fragments.upTo(partition.size())) {
                expected.add(Fragments.concat(
                        partition.get(row),
                        calls.stream()
                                .map(call -> result(call, input, partition, row))
                                .toList()));
            }
        }
        Fragments fragments = new Fragments(random);

        List<List<Value>> rows =
                fragments.run(window(fragments, input, fragments.input(input.types, input.rows), calls));

        assertThat(Fragments.counted(rows)).as("%s", calls).isEqualTo(Fragments.counted(expected));
    }

    @Property(seed = "12", tries = 150)
    void aRankLimitKeepsTheFirstRowsOfEveryPartition(@ForAll long seed) {
        Random random = new Random(seed);
        Input input = Input.of(random);
        WindowCall ranking = WindowCall.newBuilder()
                .setFunction(pick(random, "row_number", "rank", "dense_rank"))
                .setOrderKeys(1)
                .build();
        Value most = new Value.OfLong(1 + random.nextInt(5));
        List<List<Value>> expected = input.partitions().stream()
                .flatMap(partition -> IntStream.range(0, partition.size())
                        .filter(row -> result(ranking, input, partition, row).compareTo(most) <= 0)
                        .mapToObj(partition::get))
                .toList();
        Fragments fragments = new Fragments(random);

        List<List<Value>> kept = fragments.run(fragments
                .node(input.types, fragments.input(input.types, input.rows))
                .setRankLimit(PlanProto.RankLimit.newBuilder()
                        .addAllPartitionKeys(input.partitionKeys())
                        .addAllOrder(input.order())
                        .setRanking(ranking.getFunction())
                        .setOrderKeys(1)
                        .setMost(number(most))));

        assertThat(kept).doesNotHaveDuplicates();
        assertThat(Set.copyOf(kept).containsAll(expected)).isTrue();
        // Without memory, each thread lets its rows go early.
        if (ranking.getFunction().equals("row_number") && !fragments.forcesSpilling()) {
            assertThat(kept.size()).as("the rows of three threads").isLessThanOrEqualTo(3 * expected.size());
        }
    }

    private static PlanNode.Builder window(Fragments fragments, Input input, PlanNode below, List<WindowCall> calls) {
        List<SqlType> results = calls.stream()
                .map(call -> switch (call.getFunction()) {
                    case "percent_rank", "cume_dist" -> SqlType.DOUBLE;
                    default -> call.getArgumentsList().contains(TEXT) ? SqlType.STRING : SqlType.BIGINT;
                })
                .toList();
        return fragments
                .node(Fragments.concat(input.types, results), below)
                .setWindow(PlanProto.Window.newBuilder()
                        .addAllPartitionKeys(input.partitionKeys())
                        .addAllOrder(input.order())
                        .addAllCalls(calls));
    }

    private static WindowCall call(Random random, Input input) {
        WindowCall.Builder call = WindowCall.newBuilder().setOrderKeys(1).setParameter(1 + random.nextInt(4));
        WindowCall.Skip nulls = pick(random, WindowCall.Skip.NONE, WindowCall.Skip.NULLS);
        int family = random.nextInt(6);
        switch (family) {
            case 0 -> call.setFunction(pick(random, "row_number", "rank", "dense_rank", "percent_rank", "cume_dist"));
            case 1 ->
                call.setFunction(pick(random, "lag", "lead"))
                        .setSkip(nulls)
                        .addAllArguments(pick(random, List.of(TEXT), List.of(NUMBER, ID)));
            case 2 ->
                call.setFunction(pick(random, "first_value", "last_value", "nth_value"))
                        .setSkip(nulls)
                        .addArguments(pick(random, NUMBER, TEXT));
            case 3 -> call.setFunction(pick(random, "min", "max")).addArguments(pick(random, NUMBER, TEXT));
            case 4 -> call.setFunction("group_concat").addArguments(TEXT);
            default -> call.setFunction(pick(random, "sum", "count")).addArguments(NUMBER);
        }
        if (family >= 2) {
            call.setStart(bound(random, input)).setEnd(bound(random, input));
        }
        if (family >= 4 && call.getStart().equals(FrameBound.getDefaultInstance()) && random.nextBoolean()) {
            call.setSkip(WindowCall.Skip.DUPLICATES);
        }
        return call.build();
    }

    private static FrameBound bound(Random random, Input input) {
        FrameBound.Builder bound = FrameBound.newBuilder();
        switch (random.nextInt(5)) {
            case 0 -> bound.setRowOffset((long) random.nextGaussian(0, pick(random, 3, 80)));
            case 1 -> bound.setPeer(true);
            case 2 -> {
                boolean following = random.nextBoolean();
                bound.getValueOffsetBuilder()
                        .setKey(input.key)
                        .setFollowing(following)
                        .setLimit(following ? LATER : EARLIER);
            }
            default -> {}
        }
        return bound.build();
    }

    private static Value result(WindowCall call, Input input, List<List<Value>> partition, int row) {
        Value key = partition.get(row).get(KEY);
        List<Value> keys = partition.stream().map(other -> other.get(KEY)).toList();
        int before = keys.indexOf(key);
        return switch (call.getFunction()) {
            case "row_number" -> new Value.OfLong(row + 1L);
            case "rank" -> new Value.OfLong(before + 1L);
            case "dense_rank" ->
                new Value.OfLong(keys.stream().limit(row + 1L).distinct().count());
            case "percent_rank" -> new Value.OfDouble(before == 0 ? 0 : before / (keys.size() - 1.0));
            case "cume_dist" -> new Value.OfDouble((keys.lastIndexOf(key) + 1.0) / keys.size());
            case "lag" -> shifted(call, partition.subList(0, row).reversed(), partition.get(row));
            case "lead" -> shifted(call, partition.subList(row + 1, partition.size()), partition.get(row));
            default ->
                ofFrame(
                        call,
                        visible(
                                call,
                                IntStream.range(0, partition.size())
                                        .filter(other -> side(call.getStart(), input, partition, row, other) >= 0
                                                && side(call.getEnd(), input, partition, row, other) <= 0)
                                        .mapToObj(partition::get)));
        };
    }

    /** Whether the other row lies before, on or after a bound of the row's frame. */
    private static long side(FrameBound bound, Input input, List<List<Value>> partition, int row, int other) {
        Value key = partition.get(other).get(KEY);
        return switch (bound.getKindCase()) {
            case KIND_NOT_SET -> 0;
            case ROW_OFFSET -> other - (row + bound.getRowOffset());
            case PEER -> input.compare(key, partition.get(row).get(KEY));
            case VALUE_OFFSET ->
                input.compare(key, partition.get(row).get(bound.getValueOffset().getLimit()));
        };
    }

    private static List<Value> visible(WindowCall call, Stream<List<Value>> rows) {
        Stream<Value> values = rows.map(row -> row.get(call.getArguments(0)));
        return switch (call.getSkip()) {
            case NULLS -> values.filter(value -> !value.isNull()).toList();
            case DUPLICATES -> values.distinct().toList();
            case NONE, UNRECOGNIZED -> values.toList();
        };
    }

    private static Value shifted(WindowCall call, List<List<Value>> others, List<Value> row) {
        return visible(call, others.stream()).stream()
                .skip(call.getParameter() - 1)
                .findFirst()
                .orElse(call.getArgumentsCount() == 1 ? Value.NULL : row.get(call.getArguments(1)));
    }

    private static Value ofFrame(WindowCall call, List<Value> frame) {
        Stream<Value> present = frame.stream().filter(value -> !value.isNull());
        Optional<Value> result = switch (call.getFunction()) {
            case "first_value" -> frame.stream().findFirst();
            case "last_value" -> frame.reversed().stream().findFirst();
            case "nth_value" -> frame.stream().skip(call.getParameter() - 1).findFirst();
            case "min" -> present.min(Comparator.naturalOrder());
            case "max" -> present.max(Comparator.naturalOrder());
            case "sum" -> present.reduce((sum, value) -> plus(sum, number(value)));
            case "count" -> Optional.of(new Value.OfLong(present.count()));
            default ->
                present.map(value -> ((Value.OfBytes) value).bytes().toStringUtf8())
                        .reduce((text, more) -> text + ", " + more)
                        .map(Value::ofText);
        };
        return result.orElse(Value.NULL);
    }

    private static Value plus(Value value, long amount) {
        return value.isNull() ? value : new Value.OfLong(number(value) + amount);
    }

    private static long number(Value value) {
        return ((Value.OfLong) value).value();
    }

    @SafeVarargs
    private static <T> T pick(Random random, T... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
