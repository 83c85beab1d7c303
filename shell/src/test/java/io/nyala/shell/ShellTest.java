package io.nyala.shell;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the shell does before it has a session. The rest is tested against a cluster. */
class ShellTest {
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final ByteArrayOutputStream err = new ByteArrayOutputStream();

    private int run(byte[] input, String... arguments) {
        return new Shell(new ByteArrayInputStream(input), new PrintStream(out), new PrintStream(err)).run(arguments);
    }

    @ParameterizedTest
    @CsvSource({
        "--nonsense, 2, --nonsense",
        "-i host:99999, 2, expected HOST or HOST:PORT",
        "-q a -f b, 2, -q and -f exclude each other",
        "-Q novalue, 2, novalue",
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

    @Test
    void optionValuesStayValues() {
        ShellOptions options = new ShellOptions();
        options.parse("-Q", "timezone=a'; b\\", "-d", "sales");
        assertThat(options.sessionSetUp()).containsExactly("SET `timezone`='a\\'; b\\\\'", "USE `sales`");
    }
}
