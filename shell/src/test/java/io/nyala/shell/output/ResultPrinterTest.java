package io.nyala.shell.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.List;
import org.junit.jupiter.api.Test;

class ResultPrinterTest {
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    private final PrintStream out = new PrintStream(bytes, true, UTF_8);

    @Test
    void tableAlignsWideCharactersAndSeveralLinesAcrossFetches() {
        ResultPrinter printer = new TablePrinter(out, List.of("id", "name"));
        printer.add(List.of(List.of("1", "東京都")));
        printer.add(List.of(List.of("200", "a\nb\033")));
        printer.finish();
        assertThat(bytes.toString(UTF_8)).isEqualTo("""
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
    void delimitedRowsQuoteOnlyWhatWouldBeMisread() {
        new DelimitedPrinter(out, ",").add(List.of(List.of("a,b", "5\" disk", "\"x\"", "", "two\nlines")));
        assertThat(bytes.toString(UTF_8)).isEqualTo("\"a,b\",5\" disk,\"\"\"x\"\"\",,\"two\nlines\"\n");
    }
}
