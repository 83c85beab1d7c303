package io.nyala.metadata.type;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HiveTypesTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "void",
                "tinyint",
                "binary",
                "decimal(38,38)",
                "char(255)",
                "varchar(1)",
                "map<string,array<struct<a:int,b:decimal(12,2)>>>"
            })
    void writesWhatItRead(String text) {
        assertThat(HiveTypes.format(HiveTypes.parse(text))).isEqualTo(text);
    }

    @Test
    void readsHivesOtherSpellings() {
        assertThat(HiveTypes.parse("DECIMAL")).isEqualTo(SqlType.decimal(10, 0));
        assertThat(HiveTypes.parse(" decimal( 7 ) ")).isEqualTo(SqlType.decimal(7, 0));
        assertThat(HiveTypes.parse("struct< `a:b` : integer >"))
                .isEqualTo(SqlType.struct(List.of(new Field("a:b", SqlType.INT))));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "int>",
                "array<int",
                "map<int>",
                "decimal(39,0)",
                "varchar",
                "char(x)",
                "uniontype<int>",
                "struct<a>"
            })
    void refusesWhatIsMalformedOrUnknown(String text) {
        assertThatIllegalArgumentException().isThrownBy(() -> HiveTypes.parse(text));
    }

    @Test
    void refusesEndlessNesting() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> HiveTypes.parse("array<".repeat(100_000)))
                .withMessageContaining("nested");
    }
}
