package io.nyala.server.statement;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class NamePatternTest {
    @Test
    void showKnowsOnlyStarsAndBars() {
        assertThat(NamePattern.ofShow("Sale*|a.b|x_("))
                .accepts("sale", "sales", "a.b", "x_(")
                .rejects("resale", "axb", "xy(");
    }

    @Test
    void jdbcKnowsPercentUnderscoreAndEscapes() {
        assertThat(NamePattern.ofJdbc("a_c\\_%")).accepts("abc_", "A_C_de").rejects("abcd", "ac_");
    }
}
