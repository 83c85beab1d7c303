package io.nyala.functions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nyala.columns.Value;
import io.nyala.functions.Calls.Typed;
import io.nyala.functions.call.ResultRule;
import io.nyala.metadata.type.SqlType;
import io.nyala.metadata.type.TypeKind;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Supplier;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class DecimalTest {
    record Operand(SqlType type, BigDecimal number) {
        Typed typed() {
            return Calls.parsed(type, number.toPlainString());
        }
    }

    /** Magnitudes of every length, and those next to the powers of two and ten where carries happen. */
    @Provide
    Arbitrary<Operand> operands() {
        return Arbitraries.randomValue(random -> {
            int precision = random.nextBoolean() ? 38 : 1 + random.nextInt(38);
            int scale = random.nextInt(random.nextBoolean() ? precision + 1 : Math.min(precision, 4));
            BigInteger magnitude = switch (random.nextInt(4)) {
                case 0 -> BigInteger.TWO.pow(random.nextInt(127)).subtract(BigInteger.valueOf(random.nextInt(2)));
                case 1 ->
                    BigInteger.TEN
                            .pow(random.nextInt(39))
                            .divide(BigInteger.valueOf(1 + random.nextInt(2)))
                            .subtract(BigInteger.valueOf(random.nextInt(2)));
                default -> new BigInteger(random.nextInt(128), random);
            };
            BigDecimal number = new BigDecimal(magnitude.mod(BigInteger.TEN.pow(precision)), scale);
            return new Operand(SqlType.decimal(precision, scale), random.nextBoolean() ? number : number.negate());
        });
    }

    @Property(seed = "1", tries = 5000)
    void arithmeticIsExactBeforeItRounds(@ForAll("operands") Operand a, @ForAll("operands") Operand b) {
        check("add", a, b, a.number.add(b.number));
        check("subtract", a, b, a.number.subtract(b.number));
        check("multiply", a, b, a.number.multiply(b.number));
        if (b.number.signum() != 0) {
            check("divide", a, b, a.number.divide(b.number, 40, RoundingMode.DOWN));
            check("mod", a, b, a.number.remainder(b.number));
        }
    }

    @Property(seed = "2", tries = 2000)
    void comparesAndCastsAcrossScales(@ForAll("operands") Operand a, @ForAll("operands") Operand b) {
        assertThat(Calls.call("lt", a.typed(), b.typed()).text())
                .isEqualTo(String.valueOf(a.number.compareTo(b.number) < 0));
        assertThat(Calls.call("eq", a.typed(), b.typed()).text())
                .isEqualTo(String.valueOf(a.number.compareTo(b.number) == 0));
        expect(a.number, b.type, () -> a.typed().castTo(b.type));
        assertThat(a.typed().castTo(SqlType.DOUBLE).value()).isEqualTo(new Value.OfDouble(a.number.doubleValue()));
        assertThat(a.typed().castTo(SqlType.STRING).text()).isEqualTo(a.number.toPlainString());
    }

    @Property(seed = "3", tries = 2000)
    void roundsInEveryDirection(@ForAll("operands") Operand a, @ForAll Random random) {
        Map.of("floor", RoundingMode.FLOOR, "ceil", RoundingMode.CEILING, "truncate", RoundingMode.DOWN)
                .forEach((name, mode) -> assertThat(Calls.call(name, a.typed()).text())
                        .isEqualTo(a.number.setScale(0, mode).toPlainString()));
        int places = random.nextInt(-42, 42);
        Typed count = new Typed(SqlType.INT, new Value.OfLong(places));
        SqlType type = ResultRule.ROUNDED.apply(
                TypeKind.DECIMAL, List.of(a.type, SqlType.INT), List.of(Optional.empty(), Optional.of(count.value())));
        BigDecimal rounded = a.number.setScale(places, RoundingMode.HALF_UP).setScale(type.scale());
        assertThat(Calls.call("round", a.typed(), count).text())
                .isEqualTo(rounded.precision() > type.precision() ? "NULL" : rounded.toPlainString());
    }

    private static void check(String operator, Operand a, Operand b, BigDecimal exact) {
        SqlType type = Functions.bind(operator, List.of(a.type, b.type)).resultType();
        expect(exact, type, () -> Calls.call(operator, a.typed(), b.typed()));
    }

    private static void expect(BigDecimal exact, SqlType type, Supplier<Typed> actual) {
        BigDecimal rounded = exact.setScale(type.scale(), RoundingMode.HALF_UP);
        if (rounded.precision() > type.precision()) {
            assertThatThrownBy(actual::get).hasMessageStartingWith("NUMERIC_OVERFLOW");
        } else {
            assertThat(actual.get().text()).isEqualTo(rounded.toPlainString());
        }
    }
}
