package io.nyala.functions;

import static org.assertj.core.api.Assertions.assertThat;

import io.nyala.columns.Value;
import io.nyala.functions.Calls.Typed;
import io.nyala.metadata.type.SqlType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class NumberTest {
    @Property(seed = "1", tries = 300)
    void bitsMoveAsInJava(@ForAll int value, @ForAll @IntRange(max = 31) int distance) {
        Typed number = integer(value);
        Typed by = integer(distance);
        assertThat(Calls.call("shiftleft", number, by)).isEqualTo(integer(value << distance));
        assertThat(Calls.call("shiftright", number, by)).isEqualTo(integer(value >>> distance));
        assertThat(Calls.call("rotateleft", number, by)).isEqualTo(integer(Integer.rotateLeft(value, distance)));
        assertThat(Calls.call("rotateright", number, by)).isEqualTo(integer(Integer.rotateRight(value, distance)));
        assertThat(Calls.call("setbit", number, by)).isEqualTo(integer(value | (1 << distance)));
        assertThat(Calls.call("setbit", number, by, integer(0))).isEqualTo(integer(value & ~(1 << distance)));
        assertThat(Calls.call("countset", number)).isEqualTo(integer(Integer.bitCount(value)));
    }

    @Property(seed = "2", tries = 300)
    void basesConvertAsInJava(
            @ForAll long value,
            @ForAll @IntRange(min = 2, max = 36) int from,
            @ForAll @IntRange(min = 2, max = 36) int to) {
        for (String digits : List.of(Long.toString(value, from), Long.toUnsignedString(value, from))) {
            Typed text = Calls.parsed(SqlType.STRING, digits);
            assertThat(Calls.call("conv", text, integer(from), integer(to)).text())
                    .isEqualTo(Long.toUnsignedString(value, to).toUpperCase(Locale.ROOT));
            assertThat(Calls.call("conv", text, integer(from), integer(-to)).text())
                    .isEqualTo(Long.toString(value, to).toUpperCase(Locale.ROOT));
        }
    }

    @Property(seed = "3", tries = 1000)
    void bucketsAreExact(@ForAll long seed, @ForAll @IntRange(min = 1) int buckets) {
        Random random = new Random(seed);
        List<BigDecimal> sorted =
                Stream.generate(() -> decimal(random)).limit(3).sorted().toList();
        BigDecimal min = sorted.getFirst();
        BigDecimal max = sorted.getLast();
        if (sorted.get(1).compareTo(max) < 0) {
            BigDecimal scaled = sorted.get(1).subtract(min).multiply(BigDecimal.valueOf(buckets));
            long expected =
                    scaled.divide(max.subtract(min), 0, RoundingMode.FLOOR).longValueExact() + 1;
            assertThat(Calls.call("width_bucket", typed(sorted.get(1)), typed(min), typed(max), integer(buckets))
                            .value())
                    .isEqualTo(new Value.OfLong(expected));
        }
    }

    @Property(seed = "4", tries = 1000)
    void shortNumbersKeepTheirDigits(@ForAll int digits, @ForAll @IntRange(max = 4) int scale) {
        String text = BigDecimal.valueOf(digits, scale).stripTrailingZeros().toPlainString();
        assertThat(Calls.parsed(SqlType.DOUBLE, text).castTo(SqlType.STRING).text())
                .isEqualTo(text);
    }

    @Property(seed = "5", tries = 1000)
    void doublesReadBackFromTheirText(@ForAll long seed) {
        Random random = new Random(seed);
        double value = random.nextBoolean() ? Double.longBitsToDouble(random.nextLong()) : random.nextGaussian();
        Typed number = new Typed(SqlType.DOUBLE, new Value.OfDouble(value));
        assertThat(Double.parseDouble(number.castTo(SqlType.STRING).text().replace("nan", "NaN")))
                .isEqualTo(Double.valueOf(value));
    }

    private static BigDecimal decimal(Random random) {
        BigInteger digits = new BigInteger(random.nextInt(1, random.nextBoolean() ? 64 : 126), random);
        return new BigDecimal(random.nextBoolean() ? digits : digits.negate(), random.nextInt(4) * random.nextInt(13));
    }

    private static Typed typed(BigDecimal value) {
        return Calls.parsed(SqlType.decimal(38, value.scale()), value.toPlainString());
    }

    private static Typed integer(int value) {
        return new Typed(SqlType.INT, new Value.OfLong(value));
    }
}
