package io.nyala.functions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nyala.columns.Value;
import io.nyala.metadata.type.SqlType;
import java.util.List;
import org.junit.jupiter.api.Test;

class RegexpTest {
    private static Value regexp(String text, String pattern) {
        return Functions.bind(Operators.REGEXP, List.of(SqlType.STRING, SqlType.STRING))
                .invoke(List.of(Value.ofText(text), Value.ofText(pattern)));
    }

    @Test
    void repeatsThatMultiplyToOverAThousandAreRefused() {
        for (String pattern :
                List.of("((a{1000}){1000}){1000}", "(?:a{2,40}|b){30,}", "(a{40}[)]\\)){40}", "a{40}(?i){40}")) {
            assertThatThrownBy(() -> regexp("a", pattern))
                    .hasMessageStartingWith("INVALID_VALUE")
                    .hasMessageContaining("over 1000 times");
        }
    }

    @Test
    void otherBracesAreNot() {
        for (String pattern : List.of(
                "a{1000}b{1000}", "(a{10}){100}", "(a{900})(b){900}", "\\x{2000}", "[{2000}]", "\\Q{2000}\\E")) {
            assertThat(regexp("z", pattern)).as(pattern).isEqualTo(Value.FALSE);
        }
    }
}
