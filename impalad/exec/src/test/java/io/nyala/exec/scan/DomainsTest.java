package io.nyala.exec.scan;

import static io.nyala.exec.scan.Predicates.and;
import static io.nyala.exec.scan.Predicates.call;
import static io.nyala.exec.scan.Predicates.column;
import static io.nyala.exec.scan.Predicates.in;
import static io.nyala.exec.scan.Predicates.isNull;
import static io.nyala.exec.scan.Predicates.literal;
import static io.nyala.exec.scan.Predicates.number;
import static io.nyala.exec.scan.Predicates.or;
import static io.nyala.exec.scan.Predicates.test;
import static org.assertj.core.api.Assertions.assertThat;

import io.nyala.columns.Batch;
import io.nyala.columns.Layout;
import io.nyala.columns.Value;
import io.nyala.columns.Vector;
import io.nyala.columns.VectorBuilder;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.exec.expression.Selector;
import io.nyala.functions.Operators;
import io.nyala.functions.call.Warnings;
import io.nyala.metadata.type.SqlType;
import io.nyala.proto.PlanProto.Expression;
import io.nyala.proto.PlanProto.FieldAccess;
import io.nyala.storage.format.ColumnStatistics;
import io.nyala.storage.scan.ColumnPath;
import io.nyala.storage.scan.ValueDomain;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class DomainsTest {
    private static final Expression X = column(0);
    private static final Expression Y = column(1);
    private static final List<Value> CANDIDATES = Stream.<Value>concat(
                    LongStream.range(0, 10).mapToObj(Value.OfLong::new), Stream.of(Value.NULL))
            .toList();

    @Test
    void comparisonsBoundAColumnOnEitherSide() {
        assertThat(wanted(test(Operators.LT, X, number(3)))).isEqualTo("012");
        assertThat(wanted(test(Operators.LE, number(7), X))).isEqualTo("789");
        assertThat(wanted(and(test(Operators.GT, X, number(3)), test(Operators.GE, number(5), X))))
                .isEqualTo("45");
        assertThat(wanted(test(Operators.EQ, X, literal(SqlType.BIGINT, Value.NULL))))
                .isEmpty();
        assertThat(wanted(test(Operators.NOT_DISTINCT, X, literal(SqlType.BIGINT, Value.NULL))))
                .isEqualTo("N");
        assertThat(wanted(test(Operators.NOT, isNull(X)))).isEqualTo("0123456789");
    }

    @Test
    void alternativesAreUnited() {
        assertThat(wanted(or(in(X, 1, 8), test(Operators.EQ, X, number(4)), isNull(X))))
                .isEqualTo("148N");
        assertThat(wanted(or(in(X, 4), test(Operators.LT, X, number(2))))).isEqualTo("01234");
        assertThat(wanted(or(and(in(X, 2), in(Y, 5)), and(in(X, 6), isNull(Y)))))
                .isEqualTo("26");
    }

    @Test
    void looksThroughAWideningCastOnly() {
        Expression small = Predicates.of(SqlType.INT).setColumn(0).build();
        assertThat(wanted(in(call(SqlType.BIGINT, Operators.CAST, small), 3))).isEqualTo("3");
        assertThat(Domains.ofAll(List.of(in(call(SqlType.INT, Operators.CAST, X), 3))))
                .isEmpty();
    }

    @Test
    void followsTheFieldsOfStructs() {
        Expression field = Predicates.of(SqlType.BIGINT)
                .setField(FieldAccess.newBuilder().setStruct(Y).setIndex(2))
                .build();
        assertThat(Domains.ofAll(List.of(in(field, 3)))).containsOnlyKeys(new ColumnPath(1, List.of(2)));
    }

    @Test
    void saysNothingWhereItCannotBeSure() {
        Expression price = Predicates.of(SqlType.decimal(38, 2)).setColumn(0).build();
        assertThat(Domains.ofAll(List.of(
                        or(in(X, 1), in(Y, 1)),
                        test(Operators.LT, X, Y),
                        test(Operators.NOT, in(X, 1)),
                        test(Operators.EQ, price, literal(SqlType.decimal(38, 30), new Value.OfWide(0, 1))))))
                .isEmpty();
    }

    @Property(tries = 500, seed = "1")
    void neverRulesOutARowThatPasses(@ForAll long seed) {
        Expression predicate = randomPredicate(new Random(seed), 3);
        VectorBuilder values = VectorBuilder.of(Layout.LONG);
        CANDIDATES.forEach(values::append);
        int[] rows = new int[CANDIDATES.size()];
        int passed = Selector.of(List.of(predicate), MemoryAccount.UNCOUNTED, Warnings.IGNORED)
                .select(new Batch(new Vector[] {values.build()}, rows.length), rows);
        String wanted = wanted(predicate);
        assertThat(Arrays.stream(rows, 0, passed).mapToObj(CANDIDATES::get))
                .allMatch(value -> wanted.contains(symbol(value)));
    }

    private static Expression randomPredicate(Random random, int depth) {
        List<String> comparisons = List.of(
                Operators.EQ,
                Operators.NE,
                Operators.LT,
                Operators.LE,
                Operators.GT,
                Operators.GE,
                Operators.NOT_DISTINCT);
        String comparison = comparisons.get(random.nextInt(comparisons.size()));
        Expression constant = literal(SqlType.BIGINT, CANDIDATES.get(random.nextInt(CANDIDATES.size())));
        return switch (random.nextInt(depth == 0 ? 4 : 12)) {
            case 0 -> test(comparison, X, constant);
            case 1 -> test(comparison, constant, X);
            case 2 -> isNull(X);
            case 3 -> in(X, random.nextInt(10), random.nextInt(10));
            case 4 -> test(Operators.NOT, randomPredicate(random, depth - 1));
            case 5, 6, 7 -> and(randomPredicate(random, depth - 1), randomPredicate(random, depth - 1));
            default -> or(randomPredicate(random, depth - 1), randomPredicate(random, depth - 1));
        };
    }

    /** The digits that the first column may be, and N if it may be NULL. */
    private static String wanted(Expression predicate) {
        ValueDomain domain = Domains.ofAll(List.of(predicate)).getOrDefault(ColumnPath.of(0), ValueDomain.ALL);
        return CANDIDATES.stream()
                .filter(value -> domain.overlaps(ColumnStatistics.of(value)))
                .map(DomainsTest::symbol)
                .collect(Collectors.joining());
    }

    private static String symbol(Value value) {
        return value instanceof Value.OfLong(long digit) ? Long.toString(digit) : "N";
    }
}
