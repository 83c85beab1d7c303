package io.nyala.integration;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.nyala.metadata.type.SqlType;
import io.nyala.shell.Shell;
import io.nyala.testing.cluster.TestCluster;
import io.nyala.testing.data.Format;
import io.nyala.testing.data.Schema;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShellSessionTest {
    private record Outcome(int status, String out, String err) {}

    private static Outcome shell(String input, String... flags) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Stream<String> common = Stream.of("-i", TestCluster.shared().endpoint(0).toString(), "-f", "-");
        Shell shell = new Shell(
                new ByteArrayInputStream(input.getBytes(UTF_8)),
                new PrintStream(out, true, UTF_8),
                new PrintStream(err, true, UTF_8));
        int status = shell.run(Stream.concat(common, Stream.of(flags)).toArray(String[]::new));
        return new Outcome(status, out.toString(UTF_8), err.toString(UTF_8));
    }

    @Test
    void delimitedOutputIsRowsAlone() throws IOException {
        Outcome outcome = shell("use default; set mt_dop=1; select 1, 'a;b', null, 1.50, true;", "-B", "-p");
        assertThat(outcome.out()).isEqualTo("1\ta;b\tNULL\t1.50\ttrue\n");
        assertThat(outcome.status()).isZero();
    }

    @Test
    void aFailureEndsTheScriptUnlessToldOtherwise() throws IOException {
        String script = "select 1; select no_such_column; select 3";
        Outcome stopped = shell(script, "-B");
        assertThat(stopped).extracting(Outcome::status, Outcome::out).containsExactly(1, "1\n");
        assertThat(stopped.err()).contains("ERROR", "no_such_column");
        assertThat(shell(script, "-B", "-c"))
                .extracting(Outcome::status, Outcome::out)
                .containsExactly(1, "1\n3\n");
    }

    @Test
    void aColumnMatchedByPositionGivesOneWarningForAllFilesAndHosts(@TempDir Path directory) throws IOException {
        for (int file = 0; file < 12; file++) {
            Format.ORC.write(
                    directory.resolve("part" + file),
                    Schema.of("old_name", SqlType.INT),
                    List.<Object[]>of(new Object[] {1}));
        }
        String create = Schema.of("n", SqlType.INT).createTable("shell_renamed", Format.ORC, directory.toUri());
        String warning = "column `n` was matched by position to the file's `old_name` (as in ";

        Outcome outcome = shell(create + "; select sum(n) from shell_renamed; profile; drop table shell_renamed", "-B");

        assertThat(outcome.out()).contains("\n12\n").containsOnlyOnce("Warning: " + warning);
        assertThat(outcome.err()).containsOnlyOnce("WARNING: " + warning).contains(directory + "/part");
    }

    @Test
    void aFunctionOfConstantsWarnsThoughItCouldBeFolded() throws IOException {
        Outcome outcome = shell("select from_utc_timestamp('2024-07-01 12:00:00', 'Mars/Tharsis')", "-B");
        assertThat(outcome.out()).isEqualTo("2024-07-01 12:00:00\n");
        assertThat(outcome.err()).containsOnlyOnce("WARNING: the unknown time zone 'Mars/Tharsis' counts as UTC\n");
        assertThat(shell("select if(rand() < 2, 1, abs(min_bigint()))", "-B").err())
                .doesNotContain("WARNING");
    }

    @Test
    void functionsWarnOnceAndOnlyOfTheRowsThatReachThem(@TempDir Path directory) throws IOException {
        Schema schema = Schema.of("zone", SqlType.STRING);
        for (int file = 0; file < 6; file++) {
            List<Object[]> rows = IntStream.range(0, 5000)
                    .mapToObj(row -> new Object[] {"zone" + row % 50})
                    .toList();
            Format.ORC.write(directory.resolve("part" + file), schema, rows);
        }
        shell(schema.createTable("shell_zones", Format.ORC, directory.toUri()));
        String converted = "to_utc_timestamp('2024-07-01', zone)";

        Outcome one = shell("select count(" + converted + ") from shell_zones where zone = 'zone7'", "-B");
        Outcome all = shell("select count(*) from shell_zones where year(" + converted + ") = 2024", "-B");
        shell("drop table shell_zones");

        assertThat(one.out()).isEqualTo("600\n");
        assertThat(one.err()).containsOnlyOnce("WARNING").contains("'zone7'");
        assertThat(all.out()).isEqualTo("30000\n");
        assertThat(all.err().lines().filter(line -> line.startsWith("WARNING")))
                .hasSize(21)
                .doesNotHaveDuplicates()
                .endsWith("WARNING: further warnings are left out");
    }

    @Test
    void flagsSetUpTheSession() throws IOException {
        assertThat(shell("set", "-B", "-Q", "mt_dop=7").out()).contains("MT_DOP\t7");
        Outcome outcome = shell("select 1", "-d", "no_such_database");
        assertThat(outcome.status()).isOne();
        assertThat(outcome.err()).contains("no_such_database");
    }

    @Test
    void summaryAndProfileDescribeTheLastStatement() throws IOException {
        assertThat(shell("summary").err()).contains("no summary");
        Outcome outcome = shell("select 1; summary; profile", "-B");
        assertThat(outcome.status()).isZero();
        assertThat(outcome.out()).startsWith("1\n").contains("Operator");
    }
}
