package io.nyala.storage.scan;

import static io.nyala.metadata.type.SqlType.decimal;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nyala.columns.ConstantVector;
import io.nyala.columns.Layout;
import io.nyala.columns.Value;
import io.nyala.metadata.type.SqlType;
import java.math.BigInteger;
import org.junit.jupiter.api.Test;

class ConversionTest {
    private static Value convert(SqlType file, SqlType table, Value value) {
        return Conversion.between(file, table)
                .orElseThrow()
                .apply(ConstantVector.of(Layout.of(file), value, 1).value())
                .valueAt(0);
    }

    private static Value wide(String digits) {
        return Value.OfWide.of(new BigInteger(digits));
    }

    @Test
    void widensNumbers() {
        Value number = new Value.OfLong(-123);
        assertThat(convert(SqlType.INT, SqlType.DOUBLE, number)).isEqualTo(new Value.OfDouble(-123));
        assertThat(convert(decimal(5, 1), decimal(9, 3), number)).isEqualTo(new Value.OfLong(-12300));
        assertThat(convert(SqlType.INT, decimal(38, 25), number)).isEqualTo(wide("-123" + "0".repeat(25)));
        assertThat(convert(decimal(25, 0), decimal(38, 10), wide("-" + "9".repeat(25))))
                .isEqualTo(wide("-" + "9".repeat(25) + "0".repeat(10)));
    }

    @Test
    void fitsTextToItsLength() {
        assertThat(convert(SqlType.STRING, SqlType.varchar(2), Value.ofText("abc")))
                .isEqualTo(Value.ofText("ab"));
        assertThat(convert(SqlType.BINARY, SqlType.character(4), Value.ofText("ab")))
                .isEqualTo(Value.ofText("ab  "));
        assertThat(convert(SqlType.STRING, SqlType.character(4), Value.NULL)).isEqualTo(Value.NULL);
    }

    @Test
    void refusesWhatMayLoseDigits() {
        assertThat(Conversion.between(SqlType.BIGINT, SqlType.INT)).isEmpty();
        assertThat(Conversion.between(SqlType.DOUBLE, SqlType.FLOAT)).isEmpty();
        assertThat(Conversion.between(decimal(9, 2), decimal(9, 3))).isEmpty();
        assertThat(Conversion.between(decimal(9, 2), decimal(12, 1))).isEmpty();
        assertThat(Conversion.between(SqlType.STRING, SqlType.INT)).isEmpty();
    }

    @Test
    void narrowsAnIntOnlyWhileValuesFit() {
        assertThat(convert(SqlType.INT, SqlType.TINYINT, new Value.OfLong(-128)))
                .isEqualTo(new Value.OfLong(-128));
        assertThatThrownBy(() -> convert(SqlType.INT, SqlType.TINYINT, new Value.OfLong(128)))
                .hasMessageContaining("128 does not fit");
    }
}
