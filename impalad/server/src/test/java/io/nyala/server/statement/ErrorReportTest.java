package io.nyala.server.statement;

import static org.assertj.core.api.Assertions.assertThat;

import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.error.Position;
import org.junit.jupiter.api.Test;

class ErrorReportTest {
    @Test
    void theCaretCountsCodePointsAndKeepsTabs() {
        assertThat(report(2, 7, "select\r\n\t'😀', x\r\nfrom t"))
                .isEqualTo("UNKNOWN_COLUMN at line 2, column 7: no x\n  \t'😀', x\n  \t     ^");
    }

    @Test
    void aLongLineIsCutAroundThePosition() {
        assertThat(report(1, 501, "a".repeat(500) + "x" + "b".repeat(500))
                        .lines()
                        .skip(1))
                .containsExactly("  ..." + "a".repeat(80) + "x" + "b".repeat(79) + "...", " ".repeat(85) + "^");
    }

    @Test
    void theEndOfTheTextCanBePointedAt() {
        assertThat(report(1, 7, "select")).endsWith("\n  select\n        ^");
    }

    private static String report(int line, int column, String sql) {
        return ErrorReport.format(
                new NyalaException(ErrorCode.UNKNOWN_COLUMN, new Position(line, column), "no x"), sql);
    }
}
