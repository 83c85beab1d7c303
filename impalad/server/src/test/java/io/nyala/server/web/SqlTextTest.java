package io.nyala.server.web;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SqlTextTest {
    @Test
    void coloursOutsideOfQuotesAndComments() {
        assertThat(SqlText.coloured("SELECT `from`, 'a\\'<' -- or\nx1").toString())
                .isEqualTo(
                        "<code class=\"sql\"><span class=\"keyword\">SELECT</span> `from`, <span class=\"literal\">&#39;a\\&#39;&lt;&#39;</span> "
                                + "<span class=\"comment\">-- or</span>\nx1</code>");
    }

    @ParameterizedTest
    @ValueSource(strings = {"'", "'\\x", "/* ", "`", "1", "1 ", "select "})
    void keepsAllOfAHugeText(String piece) {
        String sql = piece.repeat(200_000) + "x";
        assertThat(SqlText.coloured(sql).toString().replaceAll("<[^>]*>", "").replace("&#39;", "'"))
                .isEqualTo(sql);
    }

    @Test
    void closesALineCommentInAnOpening() {
        assertThat(SqlText.colouredOpening("-- why\nselect '$1 --'", 50).toString())
                .contains(">/* why */</span>", ">select</span>", "$1 --");
    }

    @Test
    void cutsAnOpeningBetweenCharacters() {
        assertThat(SqlText.opening("\n select\n\t😀😀😀 ", 9)).isEqualTo("select 😀…");
        assertThat(SqlText.opening("a  b", 3)).isEqualTo("a b");
    }
}
