package io.nyala.integration.shell;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.nyala.shell.client.ClientException;
import io.nyala.shell.client.Operation;
import io.nyala.shell.client.Session;
import io.nyala.testing.cluster.ShellProcess;
import io.nyala.testing.cluster.ShellProcess.Outcome;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScriptsTest {
    /** A million rows of over 100 characters, which do not fit in the 64 MB that the shell gets in tests. */
    private static final String MANY_ROWS = "with d as (values (0 n), (1), (2), (3), (4), (5), (6), (7), (8), (9)) "
            + "select a.n, repeat('x', 100) from d a, d b, d c, d e, d f, d g";

    private static Coordinator coordinator;

    @TempDir
    private Path home;

    @BeforeAll
    static void createDatabase() throws IOException, ClientException {
        coordinator = Coordinator.any();
        coordinator.execute("create database shell_scripts");
    }

    @AfterAll
    static void dropDatabase() throws Exception {
        coordinator.closeSessionsIn("shell_scripts");
        coordinator.execute("drop database shell_scripts cascade");
    }

    private static Outcome shell(String script, String... flags) {
        return Coordinator.shell(coordinator.binary(), script, flags);
    }

    private ShellProcess process() {
        return new ShellProcess(home, "-i", coordinator.binary().toString());
    }

    @Test
    void aScriptOfImpalaShellRunsAsAProcess() throws IOException, InterruptedException {
        Files.writeString(home.resolve(".impalarc"), """
                [impala]
                default_db=shell_scripts
                write_delimited=true
                output_delimiter=|
                var=table=cities
                [impala.query_options]
                MT_DOP=3
                HBASE_FROM_ANOTHER_AGE=1
                """);
        Files.writeString(
                home.resolve("load.sql"), "insert into ${var:table} values ('${var:city}'), ('a|\"b');\n-- the end");
        Outcome outcome = process().run("--var", "city=東京", "--print_header", "-o", "result", "-q", """
                create table ${var:table} (name string); ! : > result;
                source load.sql;
                select name, current_database() db from cities order by 1;
                ! echo --outside;
                set var:password=hunter2; set output_file=; set print_header=false; select length('${var:password}');
                select no_such_column; select 'not reached'""");

        assertThat(home.resolve("result"))
                .content(UTF_8)
                .isEqualTo("name|db\n\"a|\"\"b\"|shell_scripts\n東京|shell_scripts\n");
        assertThat(outcome.out()).isEqualTo("--outside\n7\n");
        assertThat(outcome.err())
                .contains(
                        "Query: insert into cities",
                        "Modified 2 row(s) in ",
                        "Fetched 2 row(s) in ",
                        "no query option HBASE_FROM_ANOTHER_AGE")
                .doesNotContain("hunter2", "\033")
                .endsWith("Could not execute command: select no_such_column\n");
        assertThat(outcome.status()).isOne();
    }

    @Test
    void aClosedPipeEndsTheScriptQuietly() throws IOException, InterruptedException {
        Process shell = process()
                .builder("-B", "--quiet", "-c", "-q", MANY_ROWS + "; ! touch reached")
                .start();
        try (BufferedReader rows = shell.inputReader(UTF_8)) {
            assertThat(rows.readLine()).endsWith("xxx");
        }
        assertThat(ShellProcess.statusOf(shell)).isEqualTo(141);
        assertThat(shell.getErrorStream()).isEmpty();
        assertThat(home.resolve("reached")).doesNotExist();
    }

    @Tag("slow")
    @ParameterizedTest
    @ValueSource(strings = {"table", "json"})
    void aResultLargerThanTheHeapStreams(String format) throws IOException, InterruptedException {
        Process shell = process()
                .builder("--output_format", format, "--quiet", "-q", MANY_ROWS)
                .start();
        try (BufferedReader rows = shell.inputReader(UTF_8)) {
            assertThat(rows.lines().filter(line -> line.contains("xxxx")).count())
                    .isEqualTo(1_000_000);
        }
        assertThat(ShellProcess.statusOf(shell)).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"hs2", "hs2-http"})
    void jsonHasTheTypesOfTheColumns(String protocol) {
        Outcome outcome = Coordinator.shell(
                coordinator.endpoint(protocol), """
                select 1 i, 1.50 d, cast(0.1 as float) f, 1 / 0 inf, true b, 'NULL' s, cast(null as string) n, '"\\n' q,
                  cast('ab' as binary) bin, date '2024-07-01' dt;
                select 1 where false""", "--protocol", protocol, "--output_format=json", "-p");
        assertThat(outcome.out()).isEqualTo("""
                [
                {"i":1,"d":1.50,"f":0.1,"inf":"Infinity","b":true,"s":"NULL","n":null,"q":"\\"\\n","bin":"YWI=","dt":"2024-07-01"}
                ]
                []
                """);
        assertThat(outcome.err()).contains("Query Runtime Profile:");
    }

    @Test
    void setListsAndChangesAllThreeKinds() {
        Outcome outcome = shell("""
                set mt_dop = 5; set num_nodes=1; unset num_nodes; set var:a=x=y; set var:b=1; unset var:b; set var:token=t0p;
                set delimiter=';'; set write_delimited=1; select 1, 2; unset write_delimited; set""", "--quiet");
        assertThat(outcome.out())
                .startsWith("1;2\nQuery options")
                .contains("\tMT_DOP: 5\n", "\tNUM_NODES: [0]\n", "\tDELIMITER: ;\n", "\tOUTPUT_FORMAT: table\n")
                .endsWith("Variables:\n\tA: x=y\n\tTOKEN: ***\n");
        assertThat(outcome.err()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "select ${var:nothing}|Unknown variable NOTHING",
                "set vertical=perhaps|expected true or false",
                "set mt_dop=many|MT_DOP",
                "set mt_dop|Usage: set",
                "source /no/such.sql|/no/such.sql",
                "connect a b|expected HOST",
                "@7|none is number 7",
                "help me|no command me",
                "set output_file=/no/such/out; select 1|/no/such/out"
            })
    void aWrongCommandFailsTheScript(String script, String message) {
        Outcome outcome = shell(script + "; select 'not reached'");
        assertThat(outcome.err()).contains(message);
        assertThat(outcome).extracting(Outcome::status, Outcome::out).containsExactly(1, "");
    }

    @Test
    void anErrorDoesNotQuoteAStatementWithASecret() {
        Outcome outcome = shell(
                "select no_such_column, '${var:password}'; drop '${var:password}'", "-c", "--var", "password=hunter2");
        assertThat(outcome.err()).contains("UNKNOWN_COLUMN", "SYNTAX_ERROR").doesNotContain("hunter2");
    }

    @Test
    void aFileThatSourcesItselfEnds() throws IOException {
        Path file = home.resolve("loop.sql");
        Files.writeString(file, ("source " + file + ";").repeat(2));
        Outcome outcome = shell("source " + file, "-c");
        assertThat(outcome.err()).containsOnlyOnce("nested more than 32 deep");
        assertThat(outcome.status()).isOne();
    }

    @Test
    void profilesGoToTheirFileAndQuitEndsTheScript() throws IOException {
        Path file = Files.writeString(home.resolve("profiles"), "old");
        Outcome outcome = shell(
                "select cast(2 as double) / 3; quit; select 2",
                "-B",
                "-p",
                "--hs2_fp_format=.2f",
                "--profile_format=json",
                "--profile_output=" + file);
        assertThat(outcome).extracting(Outcome::status, Outcome::out).containsExactly(0, "0.67\n");
        assertThat(file).content().startsWith("{").contains("select cast(2").hasLineCount(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"hs2", "hs2-http"})
    void aLostConnectionIsReplacedAndItsStatementIsNotSentAgain(String protocol) throws IOException {
        try (Relay relay = new Relay(coordinator.endpoint(protocol))) {
            relay.hangUpAt("doomed");
            String script =
                    "use shell_scripts; set timezone='Asia/Tokyo'; select 'doomed'; select current_database(); set";
            Outcome outcome =
                    Coordinator.shell(relay.endpoint(), script, "--protocol", protocol, "-Bc", "-Q", "mt_dop=3");

            assertThat(relay.requestsWith("doomed")).isOne();
            assertThat(outcome.err()).contains("is not sent again", "Connection lost, reconnecting...");
            assertThat(outcome.out()).startsWith("shell_scripts\n").contains("TIMEZONE\tAsia/Tokyo", "MT_DOP\t3");
            assertThat(outcome.status()).isOne();
        }
    }

    @Test
    void aChangeThatIsCancelledTooLateStillHasItsSummary() throws ClientException {
        try (Session session = Session.open(coordinator.binary());
                Operation change = session.submit("create table shell_scripts.too_late (n int)");
                Operation query = session.submit("select 1")) {
            change.await();
            query.await();
            change.cancel();

            assertThat(query.hasTakenEffect()).isFalse();
            assertThat(change.hasTakenEffect()).isTrue();
            assertThat(change.fetch()).hasSize(1);
        }
    }

    @Test
    void aScriptNeverGoesOnInAnotherDatabase() {
        assertThat(shell("select 1", "-c", "-d", "no_such_database").out()).isEmpty();
        String script =
                "create database shell_gone; use shell_gone; drop database shell_gone; connect; select 'not reached'";
        Outcome outcome = shell(script, "-c");
        assertThat(outcome.out()).doesNotContain("not reached");
        assertThat(outcome.err()).endsWith("Could not execute command: select 'not reached'\n");
    }
}
