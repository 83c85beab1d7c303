package io.nyala.integration.security.shell;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.nyala.integration.security.Authority;
import io.nyala.integration.security.Directory;
import io.nyala.integration.security.Kdc;
import io.nyala.integration.security.SecuredCluster;
import io.nyala.shell.Shell;
import io.nyala.shell.flag.Environment;
import io.nyala.testing.cluster.PseudoTerminal;
import io.nyala.testing.cluster.ShellProcess;
import io.nyala.testing.cluster.ShellProcess.Outcome;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass
@ValueSource(strings = {"hs2", "hs2-http"})
class SecuredShellTest {
    private static final String WHO = "select effective_user()";

    private final SecuredCluster cluster = SecuredCluster.shared();
    private final Kdc kdc = cluster.realm().kdc();
    private final String trust = "--ca_cert=" + cluster.realm().authority().certificate();

    @Parameter
    private String protocol;

    @TempDir
    private Path home;

    private String address(int impalad) throws IOException {
        return "localhost:" + cluster.port("impalad-" + impalad, protocol.equals("hs2") ? "hs2_port" : "hs2_http_port");
    }

    private String[] flags(String... more) throws IOException {
        return Stream.concat(Stream.of("-i", address(0), "--protocol", protocol, "-B", "--quiet"), Stream.of(more))
                .toArray(String[]::new);
    }

    /** Inside this JVM, with a user's ticket if one is named. */
    private Outcome ask(String ticketOwner, String... more) throws IOException {
        Path cache = ticketOwner.isEmpty() ? home.resolve("no-ticket") : kdc.ticketCache(ticketOwner);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Environment environment = new Environment(Map.of("KRB5CCNAME", "FILE:" + cache), false);
        int status = new Shell(new ByteArrayInputStream(WHO.getBytes(UTF_8)), out, err, environment).run(flags(more));
        return new Outcome(status, out.toString(UTF_8), err.toString(UTF_8));
    }

    private static String passwordOf(String user) {
        return "--ldap_password_cmd=echo '" + Directory.passwordOf(user) + "'";
    }

    private static void assertRefused(Outcome outcome, String reason) {
        assertThat(outcome).extracting(Outcome::status, Outcome::out).containsExactly(1, "");
        assertThat(outcome.err())
                .startsWith("ERROR: ")
                .containsPattern(reason)
                .doesNotContain(Directory.passwordOf("bob"));
    }

    @Test
    void onlyTheRightPasswordLetsIn() throws IOException {
        assertThat(ask("", "--ssl", trust, "-l", "-u", "alice", passwordOf("alice")))
                .isEqualTo(new Outcome(0, "alice\n", ""));
        assertRefused(
                ask("", "--ssl", trust, "-l", "-u", "alice", passwordOf("bob")), "login of alice failed|HTTP 401");
        assertRefused(ask("", "--ssl", trust, "-u", "alice"), "-l and -k");
    }

    @Test
    void aTicketLetsInItsOwnerWhateverNameIsClaimed() throws IOException {
        assertThat(ask("bob", "--ssl", trust, "-k", "-u", "admin")).isEqualTo(new Outcome(0, "bob\n", ""));
        assertThat(ask("carol", "--ssl", trust)).isEqualTo(new Outcome(0, "carol\n", ""));
        assertRefused(ask("", "--ssl", trust, "-k"), "no valid Kerberos ticket");
        assertRefused(ask("bob", "--ssl", trust, "-k", "-s", "nobody"), "nobody/localhost");
    }

    @Test
    void aWrongPasswordIsNotMadeUpForByATicket() throws IOException {
        assertRefused(
                ask("carol", "--ssl", trust, "-l", "-u", "alice", passwordOf("bob")), "login of alice failed|HTTP 401");
    }

    @Test
    void aTicketWorksInAProcessWithLargeMessagesThatSaslEncrypts() throws IOException, InterruptedException {
        Path script = Files.writeString(
                home.resolve("large.sql"), "select concat(effective_user(), '" + "x".repeat(300_000) + "')");
        Outcome outcome = new ShellProcess(home, flags("--ssl", trust, "-k", "-b", "localhost"))
                .with("KRB5_CONFIG", kdc.settings().toString())
                .with("KRB5CCNAME", kdc.ticketCache("alice").toString())
                .run("-i", address(1).replace("localhost", "127.0.0.1"), "-f", script.toString());
        assertThat(outcome.err()).isEmpty();
        assertThat(outcome.out()).startsWith("alicexxx").hasSize(300_006);
    }

    @Test
    void theServerMustShowACertificateOfATrustedAuthority() throws IOException {
        String stranger =
                "--ca_cert=" + Authority.create(home.resolve("stranger")).certificate();
        assertRefused(ask("bob", "-k", "--ssl"), "certificate was not accepted");
        assertRefused(ask("bob", "-k", "--ssl", stranger, "--no_verify_cert"), "certificate was not accepted");
        assertRefused(ask("bob", "-k"), "cannot connect");

        Outcome unchecked = ask("bob", "-k", "--ssl", "--no_verify_cert");
        assertThat(unchecked.out()).isEqualTo("bob\n");
        assertThat(unchecked.err()).startsWith("WARNING: the server's certificate is not checked");
    }

    @Test
    void aCertificateForAnotherHostGetsNoPassword() throws IOException {
        Authority authority = cluster.realm().authority();
        SSLContext impostor = authority.context(
                authority.issue("shell-impostor", "DNS:elsewhere.test").keyManagers());
        try (ServerSocket listener =
                impostor.getServerSocketFactory().createServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            FutureTask<Integer> firstByte = new FutureTask<>(() -> {
                try (Socket client = listener.accept()) {
                    return client.getInputStream().read();
                } catch (IOException _) {
                    return -1;
                }
            });
            Thread.ofVirtual().start(firstByte);
            Outcome outcome =
                    ask("", "-i", "localhost:" + listener.getLocalPort(), "--ssl", trust, "-l", passwordOf("bob"));
            assertRefused(outcome, "certificate was not accepted.*localhost");
            assertThat(firstByte).succeedsWithin(Duration.ofSeconds(30)).isEqualTo(-1);
        }
    }

    @Test
    @Tag("slow")
    @EnabledOnOs(OS.LINUX)
    void thePasswordIsTypedUnseenAndAlsoServesToCancel() throws IOException, InterruptedException {
        try (PseudoTerminal terminal =
                new PseudoTerminal(new ShellProcess(home, flags("--ssl", trust, "-l", "-u", "bob")).builder())) {
            terminal.awaitScreen("LDAP password for bob:");
            terminal.type(Directory.passwordOf("bob") + "\r").awaitScreen("default>\\z");
            terminal.type("select sleep(100000);\r").awaitScreen("[█░]{30}");
            terminal.type(PseudoTerminal.CTRL_C).awaitScreen("CANCELLED.*default>\\z");
            terminal.type(WHO + ";\r").awaitScreen("\nbob\n");
            assertThat(terminal.received()).doesNotContain(Directory.passwordOf("bob"));
        }
    }
}
