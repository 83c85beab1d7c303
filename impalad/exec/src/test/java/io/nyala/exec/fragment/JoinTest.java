package io.nyala.exec.fragment;

import static io.nyala.exec.fragment.Fragments.concat;
import static io.nyala.exec.fragment.Fragments.counted;
import static io.nyala.exec.fragment.Fragments.upTo;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nyala.columns.Value;
import io.nyala.functions.Operators;
import io.nyala.metadata.type.SqlType;
import io.nyala.proto.PlanProto;
import io.nyala.proto.PlanProto.Expression;
import io.nyala.proto.PlanProto.Join;
import io.nyala.proto.PlanProto.Join.Kind;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Predicate;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** Every kind of join against nested loops. Each side has its keys, a BIGINT for the residual and a nested value. */
class JoinTest {
    private static final List<Kind> KINDS = List.of(
            Kind.INNER,
            Kind.LEFT_OUTER,
            Kind.RIGHT_OUTER,
            Kind.FULL_OUTER,
            Kind.LEFT_SEMI,
            Kind.LEFT_ANTI,
            Kind.RIGHT_SEMI,
            Kind.RIGHT_ANTI,
            Kind.LEFT_MARK);

    @Property(seed = "7", tries = 900)
    void equalsNestedLoops(@ForAll long seed) {
        Random random = new Random(seed);
        Kind kind = KINDS.get(random.nextInt(KINDS.size()));
        int keys = random.nextInt(4);
        List<SqlType> scalars = concat(RandomRows.types(random, keys), List.of(SqlType.BIGINT));
        List<SqlType> types = concat(scalars, List.of(RandomRows.NESTED));
        int distinct = List.of(2, 6, 200).get(random.nextInt(3));
        long stride = RandomRows.stride(random);
        List<List<Value>> left =
                RandomRows.withNested(RandomRows.rows(random, scalars, random.nextInt(60), distinct, stride));
        List<List<Value>> right = RandomRows.withNested(
                RandomRows.rows(random, scalars, random.nextInt(4) * random.nextInt(15), distinct, stride));
        Join.Builder join = Join.newBuilder().setKind(kind);
        upTo(keys)
                .forEach(key -> join.addKeysBuilder().setLeft(key).setRight(key).setNullSafe(random.nextInt(4) == 0));
        boolean residual = random.nextBoolean();
        if (residual) {
            join.addResidualBuilder()
                    .setType(SqlType.BOOLEAN.toProto())
                    .getCallBuilder()
                    .setFunction(Operators.LT)
                    .addArguments(bigint(keys))
                    .addArguments(bigint(types.size() + keys));
        }
        BiPredicate<List<Value>, List<Value>> matches = (l, r) -> upTo(keys).stream()
                        .allMatch(key ->
                                equal(l.get(key), r.get(key), join.getKeys(key).getNullSafe()))
                && (!residual || (!r.get(keys).isNull() && l.get(keys).compareTo(r.get(keys)) < 0));

        assertThat(counted(run(random, join, types, left, right)))
                .isEqualTo(counted(nestedLoops(kind, types.size(), left, right, matches)));
    }

    @Property(seed = "8", tries = 200)
    void nullAwareJoinsFollowTheRulesOfIn(@ForAll long seed) {
        Random random = new Random(seed);
        List<SqlType> types = RandomRows.types(random, 1);
        List<List<Value>> left = RandomRows.rows(random, types, 20, 8, 1);
        List<List<Value>> right = RandomRows.rows(random, types, random.nextInt(5), 8, 1);
        Function<Value, Value> in = value -> right.stream().anyMatch(row -> equal(value, row.getFirst(), false))
                ? Value.TRUE
                : right.stream()
                                .anyMatch(
                                        row -> value.isNull() || row.getFirst().isNull())
                        ? Value.NULL
                        : Value.FALSE;
        Join.Builder join = Join.newBuilder().setNullAware(true).addKeys(PlanProto.JoinKey.getDefaultInstance());

        assertThat(counted(run(random, join.clone().setKind(Kind.LEFT_MARK), types, left, right)))
                .isEqualTo(counted(left.stream()
                        .map(row -> List.of(row.getFirst(), in.apply(row.getFirst())))
                        .toList()));
        assertThat(counted(run(random, join.clone().setKind(Kind.LEFT_ANTI), types, left, right)))
                .isEqualTo(counted(left.stream()
                        .filter(row -> in.apply(row.getFirst()).equals(Value.FALSE))
                        .toList()));
    }

    @Test
    void singleJoinFailsOnlyWhenADuplicateIsMatched() {
        Join.Builder join = Join.newBuilder().setKind(Kind.LEFT_SINGLE).addKeys(PlanProto.JoinKey.getDefaultInstance());
        List<SqlType> types = List.of(SqlType.BIGINT);
        List<List<Value>> right = List.of(List.of(Value.TRUE), List.of(Value.TRUE), List.of(Value.FALSE));

        assertThat(run(new Random(1), join.clone(), types, List.of(List.of(Value.FALSE), List.of(Value.NULL)), right))
                .containsExactlyInAnyOrder(List.of(Value.FALSE, Value.FALSE), List.of(Value.NULL, Value.NULL));
        assertThatThrownBy(() -> run(new Random(1), join, types, List.of(List.of(Value.TRUE)), right))
                .hasMessageContaining("SUBQUERY_NOT_SCALAR");
    }

    private static List<List<Value>> run(
            Random random, Join.Builder join, List<SqlType> types, List<List<Value>> left, List<List<Value>> right) {
        int width = types.size();
        List<Integer> outputs = switch (join.getKind()) {
            case LEFT_SEMI, LEFT_ANTI -> upTo(width);
            case RIGHT_SEMI, RIGHT_ANTI -> upTo(2 * width).subList(width, 2 * width);
            case LEFT_MARK -> concat(upTo(width), List.of(2 * width));
            default -> upTo(2 * width);
        };
        List<SqlType> all = concat(concat(types, types), List.of(SqlType.BOOLEAN));
        Fragments fragments = new Fragments(random);
        return fragments.run(fragments
                .node(
                        outputs.stream().map(all::get).toList(),
                        fragments.input(types, left),
                        fragments.input(types, right))
                .setJoin(join.addAllOutputs(outputs)));
    }

    private static List<List<Value>> nestedLoops(
            Kind kind,
            int width,
            List<List<Value>> left,
            List<List<Value>> right,
            BiPredicate<List<Value>, List<Value>> matches) {
        List<Value> nulls = Collections.nCopies(width, Value.NULL);
        Predicate<List<Value>> leftMatched = l -> right.stream().anyMatch(r -> matches.test(l, r));
        Predicate<List<Value>> rightMatched = r -> left.stream().anyMatch(l -> matches.test(l, r));
        List<List<Value>> pairs = left.stream()
                .flatMap(l -> right.stream().filter(r -> matches.test(l, r)).map(r -> concat(l, r)))
                .toList();
        List<List<Value>> leftOnly = left.stream()
                .filter(leftMatched.negate())
                .map(l -> concat(l, nulls))
                .toList();
        List<List<Value>> rightOnly = right.stream()
                .filter(rightMatched.negate())
                .map(r -> concat(nulls, r))
                .toList();
        return switch (kind) {
            case LEFT_OUTER -> concat(pairs, leftOnly);
            case RIGHT_OUTER -> concat(pairs, rightOnly);
            case FULL_OUTER -> concat(pairs, concat(leftOnly, rightOnly));
            case LEFT_SEMI -> left.stream().filter(leftMatched).toList();
            case LEFT_ANTI -> left.stream().filter(leftMatched.negate()).toList();
            case RIGHT_SEMI -> right.stream().filter(rightMatched).toList();
            case RIGHT_ANTI -> right.stream().filter(rightMatched.negate()).toList();
            case LEFT_MARK ->
                left.stream()
                        .map(l -> concat(l, List.of(leftMatched.test(l) ? Value.TRUE : Value.FALSE)))
                        .toList();
            default -> pairs;
        };
    }

    private static boolean equal(Value left, Value right, boolean nullSafe) {
        return left.equals(right) && (nullSafe || !(left.isNull() || left.equals(new Value.OfDouble(Double.NaN))));
    }

    private static Expression bigint(int column) {
        return Expression.newBuilder()
                .setType(SqlType.BIGINT.toProto())
                .setColumn(column)
                .build();
    }
}
