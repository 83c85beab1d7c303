package io.nyala.columns;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ValueTest {
    @Property(seed = "1", tries = 300)
    void wideValuesOrderAsTheirNumbers(@ForAll long a, @ForAll long b, @ForAll long c) {
        Value.OfWide left = new Value.OfWide(a >> 62, b);
        Value.OfWide right = new Value.OfWide(c >> 62, a);
        BigInteger number = left.toBigInteger();
        assertThat(Value.OfWide.of(number)).isEqualTo(left);
        assertThat(Value.fromProto(left.toProto())).isEqualTo(left);
        assertThat(Integer.signum(left.compareTo(right))).isEqualTo(number.compareTo(right.toBigInteger()));
    }

    @Test
    void zerosAreEqualAndNullIsAboveNaN() {
        assertThat(new Value.OfDouble(-0.0).compareTo(new Value.OfDouble(0.0))).isZero();
        assertThat(new Value.OfDouble(Double.NEGATIVE_INFINITY).compareTo(new Value.OfDouble(Double.NaN)))
                .isPositive();
        assertThat(Value.NULL.compareTo(new Value.OfDouble(Double.NaN))).isPositive();
    }
}
