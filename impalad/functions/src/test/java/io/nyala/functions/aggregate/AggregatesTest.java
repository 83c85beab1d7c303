package io.nyala.functions.aggregate;

import static io.nyala.functions.aggregate.TwoPhases.aggregate;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nyala.columns.Value;
import io.nyala.metadata.type.SqlType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class AggregatesTest {
    private static final SqlType WIDE = SqlType.decimal(38, 2);

    @Property(seed = "17", tries = 200)
    void decimalSumAndAverageAreExact(@ForAll long seed) {
        Random random = new Random(seed);
        boolean wide = random.nextBoolean();
        int bits = 1 + random.nextInt(wide ? 100 : 59);
        int negativePercent = 50 * random.nextInt(3);
        List<BigInteger> numbers = Stream.generate(() -> new BigInteger(bits, random))
                .map(number -> random.nextInt(100) < negativePercent ? number.negate() : number)
                .limit(1 + random.nextInt(200))
                .toList();
        List<Value> values = numbers.stream()
                .<Value>map(number -> wide ? Value.OfWide.of(number) : new Value.OfLong(number.longValueExact()))
                .toList();
        SqlType type = wide ? WIDE : SqlType.decimal(18, 2);
        BigInteger sum = numbers.stream().reduce(BigInteger.ZERO, BigInteger::add);
        BigDecimal average = new BigDecimal(sum, 2).divide(BigDecimal.valueOf(numbers.size()), 6, RoundingMode.HALF_UP);

        assertThat(aggregate("sum", type, values)).isEqualTo(Value.OfWide.of(sum));
        assertThat(aggregate("avg", type, values)).isEqualTo(Value.OfWide.of(average.unscaledValue()));
        assertThat(aggregate("min", type, values)).isEqualTo(Collections.min(values));
        assertThat(aggregate("max", type, values)).isEqualTo(Collections.max(values));
    }

    @Test
    void aSumOverThirtyEightDigitsFails() {
        Value big = Value.OfWide.of(BigInteger.TEN.pow(38).divide(BigInteger.TWO));
        assertThatThrownBy(() -> aggregate("sum", WIDE, List.of(big, big))).hasMessageContaining("NUMERIC_OVERFLOW");
        assertThatThrownBy(() -> aggregate("sum", WIDE, Collections.nCopies(7, big)))
                .hasMessageContaining("NUMERIC_OVERFLOW");
    }

    @Test
    void noRowsAndOnlyNullsGiveTheEmptyResult() {
        for (String name : Aggregates.names()) {
            BoundAggregate function = bindToNulls(name);
            for (List<Value> column : List.of(List.<Value>of(), List.of(Value.NULL))) {
                assertThat(aggregate(
                                function,
                                Collections.nCopies(function.argumentTypes().size(), column)))
                        .as(name)
                        .isEqualTo(function.emptyResult());
            }
            assertThat(Aggregates.bind(name, function.argumentTypes())).isEqualTo(function);
        }
    }

    private static BoundAggregate bindToNulls(String name) {
        AggregateFunction.Binder binder = Aggregates.declaration(name).binder();
        return Stream.of(List.of(SqlType.NULL), List.of(SqlType.NULL, SqlType.DOUBLE))
                .flatMap(types -> Stream.ofNullable(binder.bind(name, types)))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void spreadIsAccurateFarFromZero() {
        List<Value> values = Stream.of(4, 7, 13, 16)
                .<Value>map(number -> new Value.OfDouble(1e9 + number))
                .toList();
        assertThat(aggregate("var_samp", SqlType.DOUBLE, values)).isEqualTo(new Value.OfDouble(30));
        assertThat(aggregate("stddev_pop", SqlType.DOUBLE, values)).isEqualTo(new Value.OfDouble(Math.sqrt(22.5)));
    }

    @Test
    void aScalarSubqueryMayNotHaveASecondRowEvenOfNull() {
        assertThat(aggregate("single_value", SqlType.STRING, List.of(Value.ofText(""))))
                .isEqualTo(Value.ofText(""));
        assertThatThrownBy(() -> aggregate("single_value", SqlType.STRING, List.of(Value.ofText("a"), Value.NULL)))
                .hasMessageContaining("SUBQUERY_NOT_SCALAR");
    }

    @Test
    void aWrongArgumentIsNamed() {
        assertThatThrownBy(() -> Aggregates.bind("sum", List.of(SqlType.STRING)))
                .hasMessageContainingAll("TYPE_MISMATCH", "sum()", "STRING");
    }
}
