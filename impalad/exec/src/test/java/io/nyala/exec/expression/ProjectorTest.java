package io.nyala.exec.expression;

import static io.nyala.exec.expression.Trees.call;
import static io.nyala.exec.expression.Trees.column;
import static io.nyala.exec.expression.Trees.literal;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nyala.columns.Batch;
import io.nyala.columns.DictionaryVector;
import io.nyala.columns.LongVector;
import io.nyala.columns.Value;
import io.nyala.columns.Vector;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.columns.memory.MemoryTracker;
import io.nyala.functions.call.Warnings;
import io.nyala.metadata.type.SqlType;
import io.nyala.proto.PlanProto.Expression;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class ProjectorTest {
    private static final SqlType MONEY = SqlType.decimal(5, 2);
    private static final Expression X = column(0, SqlType.BIGINT);

    private static LongVector longs(long... values) {
        return new LongVector(values, null, values.length);
    }

    private static Batch batchOf(Vector column) {
        return new Batch(new Vector[] {column}, column.size());
    }

    @Test
    void passesColumnsThroughAndComputesCommonPartsOnce() {
        Batch batch = batchOf(longs(1, 2));
        Batch result = Projector.of(
                        List.of(X, call("add", X, X), call("add", X, X)), MemoryAccount.UNCOUNTED, Warnings.IGNORED)
                .project(batch);
        assertThat(result.column(0)).isSameAs(batch.column(0));
        assertThat(result.column(2)).isSameAs(result.column(1));
    }

    @Test
    void computesADictionaryOnceAndLeavesItsResultsIntact() {
        Evaluator evaluator = Evaluator.of(call("negate", X), MemoryAccount.UNCOUNTED, Warnings.IGNORED);
        LongVector entries = longs(5, 6);
        DictionaryVector first =
                (DictionaryVector) evaluator.evaluate(batchOf(new DictionaryVector(entries, new int[] {1, 0, 1}, 3)));
        DictionaryVector second =
                (DictionaryVector) evaluator.evaluate(batchOf(new DictionaryVector(entries, new int[] {0}, 1)));
        evaluator.evaluate(batchOf(longs(8, 9)));
        assertThat(second.dictionary()).isSameAs(first.dictionary());
        assertThat(second.valueAt(0)).isEqualTo(new Value.OfLong(-5));
    }

    @Test
    void onlyAnEntryThatARowUsesCanFail() {
        Evaluator evaluator = Evaluator.of(
                call("divide", literal(MONEY, "1"), column(0, MONEY)), MemoryAccount.UNCOUNTED, Warnings.IGNORED);
        LongVector entries = longs(0, 100);
        Vector result = evaluator.evaluate(batchOf(new DictionaryVector(entries, new int[] {1, 1, 1}, 3)));
        assertThat(result.valueAt(2)).isEqualTo(new Value.OfLong(100_000_000));
        assertThatThrownBy(() -> evaluator.evaluate(batchOf(new DictionaryVector(entries, new int[] {0}, 1))))
                .hasMessageStartingWith("DIVISION_BY_ZERO");
    }

    @Test
    void aSelectorReadsOnlyItsColumnsAndGuardsLaterConjuncts() {
        Expression price = column(1, MONEY);
        Expression cheap = call("gt", call("divide", literal(MONEY, "1"), price), literal(MONEY, "1"));
        Selector selector = Selector.of(
                List.of(call("ne", price, literal(MONEY, "0")), cheap), MemoryAccount.UNCOUNTED, Warnings.IGNORED);
        int[] rows = new int[3];
        assertThat(selector.select(new Batch(new Vector[] {null, longs(0, 200, 50)}, 3), rows))
                .isEqualTo(1);
        assertThat(rows[0]).isEqualTo(2);
        assertThat(Expressions.columnsOf(cheap).stream()).containsExactly(1);
    }

    @Test
    void takesHugeExpressions() {
        Expression[] terms = IntStream.range(0, 2000)
                .mapToObj(i -> call("eq", X, literal(SqlType.BIGINT, new Value.OfLong(2L * i))))
                .toArray(Expression[]::new);
        List<Value> items = LongStream.range(0, 100_000)
                .<Value>mapToObj(i -> new Value.OfLong(i * 3998))
                .toList();
        Expression deep = X;
        for (int i = 0; i < 500; i++) {
            deep = call("add", deep, X);
        }
        Batch result = Projector.of(
                        List.of(Trees.or(terms), Trees.in(X, items), deep), MemoryAccount.UNCOUNTED, Warnings.IGNORED)
                .project(batchOf(longs(3998, 3)));
        assertThat(result.columns())
                .extracting(column -> column.valueAt(0))
                .containsExactly(Value.TRUE, Value.TRUE, new Value.OfLong(501 * 3998));
        assertThat(result.columns())
                .extracting(column -> column.valueAt(1))
                .containsExactly(Value.FALSE, Value.FALSE, new Value.OfLong(501 * 3));
    }

    @Test
    void theStringsThatFunctionsAndCaseMakeCountTowardTheLimit() {
        Expression repeated = call("repeat", literal(SqlType.STRING, "x"), X);
        Expression chosen = Trees.choice(
                List.of(call("eq", X, literal(SqlType.BIGINT, "1"))),
                List.of(literal(SqlType.STRING, "short")),
                literal(SqlType.STRING, "x".repeat(1000)));
        Batch batch = batchOf(longs(LongStream.range(0, 2000).toArray()));
        for (Expression expression : List.of(repeated, chosen)) {
            Evaluator evaluator = Evaluator.of(expression, MemoryTracker.root("the test", 1 << 20), Warnings.IGNORED);
            assertThatThrownBy(() -> evaluator.evaluate(batch)).hasMessageStartingWith("MEMORY_LIMIT_EXCEEDED");
        }
    }
}
