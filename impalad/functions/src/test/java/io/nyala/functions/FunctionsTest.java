package io.nyala.functions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nyala.columns.Value;
import io.nyala.metadata.type.SqlType;
import java.util.concurrent.CompletableFuture;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FunctionsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            add(1, 1000)                                     | INT            | 1001
            add(9223372036854775807, 1)                      | BIGINT         | -9223372036854775808
            add(cast(1 as FLOAT), cast(1 as FLOAT))          | DOUBLE         | 2
            add(null, null)                                  | SMALLINT       | NULL
            add(null, 1)                                     | SMALLINT       | NULL
            subtract(10.0, 4)                                | DECIMAL(5,1)   | 6.0
            add(1.5, 1e0)                                    | DECIMAL(38,16) | 2.5000000000000000
            multiply(1.5, 2e0)                               | DOUBLE         | 3
            multiply(1.5, 0.25)                              | DECIMAL(5,3)   | 0.375
            divide(2.0, 3)                                   | DECIMAL(7,6)   | 0.666667
            divide(7, 2)                                     | DOUBLE         | 3.5
            divide(0, 0)                                     | DOUBLE         | nan
            int_divide(7, 0)                                 | TINYINT        | NULL
            int_divide(-128, -1)                             | TINYINT        | -128
            mod(7.5, 2)                                      | DECIMAL(2,1)   | 1.5
            sqrt(4)                                          | DOUBLE         | 2
            abs(-1.50)                                       | DECIMAL(3,2)   | 1.50
            round(99.95, 1)                                  | DECIMAL(4,1)   | 100.0
            round(149.9, -2)                                 | DECIMAL(4,0)   | 100
            round(1.25, 5)                                   | DECIMAL(3,2)   | 1.25
            round(4.9999999999999994e-1)                     | DOUBLE         | 0
            eq(divide(0, 0), divide(0, 0))                   | BOOLEAN        | false
            eq(16777217, cast(16777216 as FLOAT))            | BOOLEAN        | false
            lt(cast(0.5 as DECIMAL(38,38)), 10000)           | BOOLEAN        | true
            eq(cast('a' as CHAR(2)), cast('a' as CHAR(4)))   | BOOLEAN        | true
            not_distinct(0, null)                            | BOOLEAN        | false
            substr('abc', 0, 2)                              | STRING         | ""
            substr('abc', 2, 9223372036854775807)            | STRING         | bc
            concat('a', null)                                | STRING         | NULL
            length(cast('ab' as CHAR(5)))                    | INT            | 2
            days_add('2020-01-01', 1)                        | TIMESTAMP      | 2020-01-02 00:00:00
            days_add(date '9999-12-31', 1)                   | DATE           | NULL
            years_sub('1400-06-01', 1)                       | TIMESTAMP      | NULL
            weeks_sub('2020-01-01', -9223372036854775808)    | TIMESTAMP      | NULL
            cast(300 as TINYINT)                             | TINYINT        | 44
            cast('300' as TINYINT)                           | TINYINT        | NULL
            cast(' -9223372036854775808 ' as BIGINT)         | BIGINT         | -9223372036854775808
            cast('9223372036854775808' as BIGINT)            | BIGINT         | NULL
            cast('1.5' as INT)                               | INT            | NULL
            cast(-2.9e0 as INT)                              | INT            | -2
            cast(-2.5 as INT)                                | INT            | -3
            cast('1d' as DOUBLE)                             | DOUBLE         | NULL
            cast('-Infinity' as DOUBLE)                      | DOUBLE         | -inf
            cast(1e15 as STRING)                             | STRING         | 1e+15
            cast(cast(0.1 as FLOAT) as STRING)               | STRING         | 0.1
            cast(1.5e-5 as STRING)                           | STRING         | 1.5e-05
            cast(true as STRING)                             | STRING         | 1
            cast(-0.05 as STRING)                            | STRING         | -0.05
            cast(12345 as VARCHAR(3))                        | VARCHAR(3)     | 123
            cast(7 as CHAR(3))                               | CHAR(3)        | "7  "
            cast('1.005e1' as DECIMAL(3,1))                  | DECIMAL(3,1)   | 10.1
            cast('1e-999999999' as DECIMAL(3,1))             | DECIMAL(3,1)   | 0.0
            cast(-0.25 as TIMESTAMP)                         | TIMESTAMP      | 1969-12-31 23:59:59.750000000
            cast('2020-2-3T4:5:6.5+01:00' as TIMESTAMP)      | TIMESTAMP      | 2020-02-03 04:05:06.500000000
            cast('2020-02-03 24:00:00' as TIMESTAMP)         | TIMESTAMP      | NULL
            cast(null as NULL)                               | NULL_TYPE      | NULL
            length(null)                                     | INT            | NULL
            typeof(null)                                     | STRING         | BOOLEAN
            abs(null)                                        | SMALLINT       | NULL
            cast(null as DATE)                               | DATE           | NULL
            """)
    void givesImpalasTypeAndValue(String call, String type, String value) {
        Calls.Typed result = Calls.evaluate(call);
        assertThat(result.type()).hasToString(type);
        assertThat(result.text()).isEqualTo(value);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            lenght('a')                         | UNKNOWN_FUNCTION: no function `lenght`. Did you mean `length`?
            upper(1)                            | TYPE_MISMATCH: no function matches upper(TINYINT). There are: upper(STRING)
            eq('1', 1)                          | TYPE_MISMATCH: cannot compare STRING with TINYINT
            add(true, 1)                        | TYPE_MISMATCH: arithmetic needs numbers
            int_divide(1.5, 1)                  | TYPE_MISMATCH: no function matches
            cast('true' as BOOLEAN)             | TYPE_MISMATCH: cannot cast STRING to BOOLEAN
            cast(1 as DATE)                     | TYPE_MISMATCH: cannot cast TINYINT to DATE
            round(1.5, null)                    | TYPE_MISMATCH: the number of places
            divide(1.0, 0)                      | DIVISION_BY_ZERO
            mod(1.0, 0)                         | DIVISION_BY_ZERO
            cast(99.95 as DECIMAL(3,1))         | NUMERIC_OVERFLOW: a value is too large for DECIMAL(3,1)
            cast('1e999999999' as DECIMAL(3,1)) | NUMERIC_OVERFLOW
            cast(128e0 as TINYINT)              | NUMERIC_OVERFLOW
            cast(divide(0, 0) as BIGINT)        | NUMERIC_OVERFLOW
            cast(1e39 as FLOAT)                 | NUMERIC_OVERFLOW
            cast('x' as DECIMAL(3,1))           | INVALID_VALUE: 'x' is not a valid DECIMAL(3,1)
            cast('2023-02-29' as DATE)          | INVALID_VALUE: '2023-02-29' is not a valid DATE
            regexp('a', '(')                    | INVALID_VALUE: '(' is not a regular expression
            extract(date '2020-01-01', 'hour')  | INVALID_VALUE: a DATE has no HOUR
            repeat('ab', 9999999999)            | INVALID_VALUE: a string may have at most 1 GB
            repeat('ab', 9999999)               | MEMORY_LIMIT_EXCEEDED
            """)
    void failsWithTheCause(String call, String message) {
        assertThatThrownBy(() -> Calls.evaluate(call)).hasMessageStartingWith(message);
    }

    @Test
    void commonTypesHoldBothSides() {
        assertThat(Coercion.commonType(SqlType.INT, SqlType.decimal(4, 2))).contains(SqlType.decimal(12, 2));
        assertThat(Coercion.commonType(SqlType.character(9), SqlType.varchar(3)))
                .contains(SqlType.varchar(9));
        assertThat(Coercion.commonType(SqlType.TIMESTAMP, SqlType.DATE)).contains(SqlType.TIMESTAMP);
        assertThat(Coercion.commonType(SqlType.decimal(38, 0), SqlType.decimal(2, 1)))
                .isEmpty();
        assertThat(Coercion.commonType(SqlType.STRING, SqlType.INT)).isEmpty();
        assertThat(Coercion.canCastImplicitly(SqlType.BOOLEAN, SqlType.DOUBLE)).isTrue();
        assertThat(Coercion.canCastImplicitly(SqlType.BIGINT, SqlType.INT)).isFalse();
    }

    @Test
    void sleepEndsWhenItsThreadIsInterrupted() {
        CompletableFuture<Calls.Typed> call = CompletableFuture.supplyAsync(
                () -> Calls.evaluate("sleep(1000000000)"),
                task -> Thread.startVirtualThread(task).interrupt());
        assertThatThrownBy(call::join).hasMessageContaining("CANCELLED");
    }

    @Property(seed = "1", tries = 300)
    void theTextOfADoubleReadsBackTheSame(@ForAll long bits) {
        Value value = new Value.OfDouble(Double.longBitsToDouble(bits * 0x9E37_79B9_7F4A_7C15L));
        assertThat(ValueText.parse(SqlType.DOUBLE, ValueText.format(SqlType.DOUBLE, value)))
                .isEqualTo(value);
    }
}
