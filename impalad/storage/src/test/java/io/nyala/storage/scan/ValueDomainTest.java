package io.nyala.storage.scan;

import static org.assertj.core.api.Assertions.assertThat;

import io.nyala.columns.Value;
import io.nyala.storage.format.ColumnStatistics;
import java.util.List;
import org.junit.jupiter.api.Test;

class ValueDomainTest {
    private static final ColumnStatistics TEN_TO_TWENTY = new ColumnStatistics(of(10), of(20), false, true);

    private static Value of(long number) {
        return new Value.OfLong(number);
    }

    @Test
    void boundsCountOnlyIfInclusive() {
        assertThat(ValueDomain.above(of(20), true).overlaps(TEN_TO_TWENTY)).isTrue();
        assertThat(ValueDomain.above(of(20), false).overlaps(TEN_TO_TWENTY)).isFalse();
        assertThat(ValueDomain.below(of(10), true).overlaps(TEN_TO_TWENTY)).isTrue();
        assertThat(ValueDomain.below(of(10), false).overlaps(TEN_TO_TWENTY)).isFalse();
    }

    @Test
    void aSetNeedsAMemberWithinTheBounds() {
        assertThat(ValueDomain.in(List.of(of(9), of(21))).overlaps(TEN_TO_TWENTY))
                .isFalse();
        ValueDomain set = ValueDomain.in(List.of(of(9), of(20)));
        assertThat(set.overlaps(TEN_TO_TWENTY)).isTrue();
        assertThat(set.intersect(ValueDomain.below(of(20), false)).overlaps(TEN_TO_TWENTY))
                .isFalse();
    }

    @Test
    void nullsAreWantedOnlyOnRequest() {
        ColumnStatistics allNull = ColumnStatistics.of(Value.NULL);
        assertThat(ValueDomain.equalTo(Value.NULL).overlaps(allNull)).isFalse();
        assertThat(ValueDomain.NOT_NULL.overlaps(allNull)).isFalse();
        assertThat(ValueDomain.equalTo(of(1)).orNull().overlaps(allNull)).isTrue();
        assertThat(ValueDomain.ONLY_NULL.overlaps(TEN_TO_TWENTY)).isFalse();
        assertThat(ValueDomain.ONLY_NULL.overlaps(ColumnStatistics.UNKNOWN)).isTrue();
    }

    @Test
    void nanRulesNothingOut() {
        Value nan = new Value.OfDouble(Double.NaN);
        Value one = new Value.OfDouble(1);
        assertThat(ValueDomain.equalTo(nan).overlaps(ColumnStatistics.of(one))).isTrue();
        assertThat(ValueDomain.equalTo(one).overlaps(new ColumnStatistics(nan, nan, false, true)))
                .isTrue();
    }
}
