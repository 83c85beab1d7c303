package io.nyala.shell;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.nyala.shell.client.Onlooker;
import io.nyala.shell.flag.Environment;
import io.nyala.shell.flag.Flag;
import io.nyala.shell.flag.Flags;
import io.nyala.shell.syntax.Command;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the shell does before it has a session. The rest is tested against a cluster. */
class ShellTest {
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final ByteArrayOutputStream err = new ByteArrayOutputStream();

    private int run(byte[] input, String... arguments) {
        return new Shell(new ByteArrayInputStream(input), out, err).run(arguments);
    }

    private static Settings settings(String arguments) {
        return new Settings(
                Flags.read(List.of(arguments.split(" ")), new Environment(Map.of(), false), _ -> {}), false);
    }

    @ParameterizedTest
    @CsvSource({
        "--nonsense, 2, --nonsense",
        "-z, 2, -z",
        "stray, 2, stray",
        "-q, 2, --query needs a value",
        "--ver, 2, may be any of",
        "--ssl=false, 2, takes no value",
        "-i host:99999, 2, expected HOST or HOST:PORT",
        "-q a -f b, 2, -q and -f exclude each other",
        "--verbose --quiet, 2, exclude each other",
        "-Q novalue, 2, novalue",
        "--var 1x=2, 2, the name of a variable",
        "--var a=${var:b}, 2, Unknown variable B",
        "--fetch_size 0, 2, from 1 up",
        "--output_delimiter=, 2, empty",
        "--output_format xml, 2, xml",
        "--hs2_fp_format q, 2, --hs2_fp_format",
        "--profile_format base64, 2, base64 is not supported",
        "--protocol beeswax, 2, beeswax is not supported",
        "--protocol hs2-http --http_path é, 2, --http_path",
        "--protocol hs2-http --http_socket_timeout_s -1, 2, expected seconds",
        "-j, 2, --jwt: this flag of impala-shell is not supported",
        "--oauth_cmd x, 2, --oauth_cmd",
        "-l, 2, in the clear",
        "-l -k --ssl, 2, -k and -l",
        "--ldap_password_cmd true, 2, needs -l",
        "--ca_cert /dev/null, 2, --ca_cert needs --ssl",
        "--verify_cert, 2, --verify_cert needs --ssl",
        "--config_file /no/such/rc, 2, /no/such/rc",
        "-q \uFFFD, 2, locale",
        "--ssl --ca_cert /dev/null, 1, holds no certificate",
        "-l --auth_creds_ok_in_clear, 1, the password is empty",
        "-l --auth_creds_ok_in_clear --ldap_password_cmd false, 1, ended with status 1",
        "-q x -o /no/such/out, 1, /no/such/out",
        "-f /no/such/file.sql, 1, /no/such/file.sql"
    })
    void badArgumentsAreNamed(String arguments, int status, String message) {
        assertThat(run(new byte[0], arguments.split(" "))).isEqualTo(status);
        assertThat(err.toString(UTF_8)).contains(message).hasLineCount(1);
        assertThat(out.size()).isZero();
    }

    @Test
    void refusesInputThatIsNotUtf8() {
        assertThat(run(new byte[] {(byte) 0xe9, ';'}, "-f", "-")).isEqualTo(1);
        assertThat(err.toString(UTF_8)).contains("standard input is not UTF-8");
    }

    @Test
    void namesTheServerThatItCannotReach() throws IOException {
        try (Socket notListening = new Socket()) {
            notListening.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
            String address = "127.0.0.1:" + notListening.getLocalPort();
            assertThat(run(new byte[0], "-i", address, "-q", "select 1")).isEqualTo(1);
            assertThat(err.toString(UTF_8)).startsWith("ERROR: cannot connect to " + address);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"hs2", "hs2-http"})
    void givesUpOnAServerThatSaysNothing(String protocol) throws IOException {
        try (ServerSocket silent = new ServerSocket(0, 5, InetAddress.getLoopbackAddress())) {
            String address = "127.0.0.1:" + silent.getLocalPort();
            assertThat(run(new byte[0], "-i", address, "--protocol", protocol, "-t", "50", "-q", "select 1"))
                    .isEqualTo(1);
            assertThat(err.toString(UTF_8)).contains("timed out");
        }
    }

    @Test
    void theVersionIsThatOfTheProject() throws IOException {
        assertThat(run(new byte[0], "-v")).isZero();
        String version = out.toString(UTF_8).strip().replace("Nyala shell ", "");
        assertThat(Files.readString(Path.of("pom.xml"))).containsPattern("<version>\\Q" + version + "\\E[-<]");
    }

    @Test
    void theManualNamesEveryFlagAndCommand() throws IOException {
        String manual = Files.readString(Path.of("../docs/shell.md"));
        assertThat(Flag.values())
                .allMatch(
                        flag -> manual.contains(flag.toString()) || flag.name().startsWith("OAUTH_"));
        assertThat(Command.values()).allMatch(command -> manual.contains("`" + command.word()));
    }

    @ParameterizedTest
    @CsvSource({
        "-B -E, delimited",
        "-E, vertical",
        "-B --output_format=JSON, json",
        "--output_format=jsonl -B, delimited"
    })
    void theFormatFollowsTheFlags(String arguments, String format) {
        assertThat(settings(arguments).get(ShellOption.OUTPUT_FORMAT)).isEqualTo(format);
    }

    @ParameterizedTest
    @CsvSource({"\\t, 9", "\\001, 1", "\\x1f, 31", "\\u00a7, 167", "\\s, 32", "\\, 92", "\\\\, 92", "$, 36"})
    void aDelimiterTakesEscapes(String given, int character) {
        assertThat(settings("--output_delimiter=" + given).get(ShellOption.DELIMITER))
                .isEqualTo(Character.toString(character));
    }

    @Test
    void theBarShowsProgressOrWhyThereIsNone() {
        assertThat(Monitor.bar(new Onlooker.Progress(false, 0.5, ""), Duration.ofMillis(1200)))
                .isEqualTo("█".repeat(15) + "░".repeat(15) + "  50%  1.2s");
        assertThat(Monitor.bar(new Onlooker.Progress(true, 0, "the pool is full"), Duration.ofSeconds(3)))
                .isEqualTo("Queued for 3.0s: the pool is full");
    }
}
