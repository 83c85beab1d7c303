package io.nyala.shell.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ResultPrinterTest {
    private final StringBuilder out = new StringBuilder();

    @Test
    void tableAlignsWideCharactersAndSeveralLinesAcrossFetches() throws IOException {
        ResultPrinter printer = new TablePrinter(out, List.of("id", "name"));
        printer.add(List.of(List.of("1", "東京都")));
        printer.add(List.of(List.of("200", "a\nb\033")));
        printer.finish();
        assertThat(out.toString()).isEqualTo("""
                +-----+--------+
                | id  | name   |
                +-----+--------+
                | 1   | 東京都 |
                | 200 | a      |
                |     | b\\x1b  |
                +-----+--------+
                """);
    }

    @Test
    void aLongTableIsPrintedAsItComesAndRepeatsItsHeaderOnlyToWiden() throws IOException {
        ResultPrinter printer = new TablePrinter(out, List.of("n"));
        printer.add(Collections.nCopies(2 * 8192, List.of("1")));
        assertThat(out).containsOnlyOnce("n").hasLineCount(3 + 2 * 8192);
        printer.add(List.of(List.of("22")));
        printer.finish();
        assertThat(out).endsWith("| 1 |\n+---+\n+----+\n| n  |\n+----+\n| 22 |\n+----+\n");
    }

    @Test
    void aFewHugeValuesAreNotHeldBack() throws IOException {
        new TablePrinter(out, List.of("n")).add(Collections.nCopies(4, List.of("x".repeat(1 << 20))));
        assertThat(out.chars().filter(c -> c == 'x').count()).isEqualTo(4 << 20);
    }

    @ParameterizedTest
    @CsvSource({
        "ｶﾅ, 2",
        "한글, 4",
        "\u1112\u1161\u11AB, 2",
        "e\u0301e\u0301, 2",
        "😀, 2",
        "👍🏽, 2",
        "👨\u200D👩\u200D👧, 2",
        "🇯🇵🇫🇷, 4",
        "❤, 1",
        "❤\uFE0F, 2",
        "1\uFE0F\u20E3, 2",
        "1\u200B2, 2"
    })
    void widthIsThatOnATerminal(String text, int columns) {
        assertThat(Glyphs.width(text)).isEqualTo(columns);
    }

    @Test
    void nothingCanDriveATerminal() throws IOException {
        List<String> hostile = List.of("\033]0;x\007\r\b\u009b\u202e");
        for (ResultPrinter printer : List.of(
                new TablePrinter(out, hostile),
                new VerticalPrinter(out, hostile),
                new DelimitedPrinter(out, ",", true))) {
            printer.add(List.of(hostile));
            printer.finish();
        }
        out.append(JsonPrinter.NOTATION.ofText(hostile.getFirst()));
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        new Messages(err).error(hostile.getFirst());
        assertThat(out + err.toString(UTF_8)).matches("[ -~\n]*").contains("\\x1b]0;x\\x07\\x0d\\x08\\x9b\\u202e");
    }

    @Test
    void delimitedRowsAreQuotedAsInImpalaShell() throws IOException {
        new DelimitedPrinter(out, ",", false)
                .add(List.of(List.of("a,b", "5\" disk", "", "two\nlines", "\r", " \033"), List.of("")));
        assertThat(out.toString()).isEqualTo("\"a,b\",\"5\"\" disk\",,\"two\nlines\",\"\r\", \033\n\"\"\n");
    }

    @Test
    void aPartOfALongDelimiterIsQuoted() throws IOException {
        new DelimitedPrinter(out, "||", false).add(List.of(List.of("a|", "b")));
        assertThat(out.toString()).isEqualTo("\"a|\"||b\n");
    }

    @Test
    void verticalRowsAreNumberedAcrossFetches() throws IOException {
        ResultPrinter printer = new VerticalPrinter(out, List.of("n", "名前"));
        printer.add(List.of(List.of("1", "a\nb")));
        printer.add(List.of(List.of("2", "c")));
        assertThat(out.toString().replace("*".repeat(38), "*"))
                .isEqualTo("* 1.row *\n   n: 1\n名前: a\n      b\n* 2.row *\n   n: 2\n名前: c\n");
    }

    @Test
    void jsonKeepsEveryColumnAndIsWholeOnlyWhenTheResultIs() throws IOException {
        ResultPrinter printer = new JsonPrinter(out, List.of("a", "a", "a_2"), true);
        printer.add(List.of(List.of("1", "2", "3"), List.of("4", "5", "6")));
        assertThat(out).doesNotContain("]");
        printer.finish();
        assertThat(out.toString()).isEqualTo("[\n{\"a\":1,\"a_3\":2,\"a_2\":3},\n{\"a\":4,\"a_3\":5,\"a_2\":6}\n]\n");
    }

    @Test
    void aStatusIsCutToTheScreenAndMakesWayForMessages() {
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Messages messages = new Messages(err);
        messages.showStatus(List.of("東京都", "b"), 6);
        messages.say("done");
        assertThat(err.toString(UTF_8)).isEqualTo("東京\nb\r\033[A\033[Jdone\n");
    }

    /** The expected texts are Python's. */
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "16G|1234567.8|'     1.23457E+06'",
                ".16g|0.1|0.1",
                "g|0.00001|1e-05",
                "g|100000|100000",
                "g|999999.5|1e+06",
                "g|0|0",
                ".2f|2.675|2.67",
                ".0f|2.5|2",
                "+,.1f|1234567.25|+1,234,567.2",
                ".1f|-0.0|-0.0",
                ".2e|0|0.00e+00",
                ".2E|-9999|-1.00E+04",
                ".1%|0.256|25.6%",
                "G|-Infinity|-INF",
                "f|NaN|nan"
            })
    void floatingPointFollowsItsFormat(String format, double value, String expected) {
        assertThat(FloatFormat.parse(format).ofFloating(value, "")).isEqualTo(expected);
    }
}
