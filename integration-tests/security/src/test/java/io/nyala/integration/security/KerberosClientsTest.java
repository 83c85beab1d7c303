package io.nyala.integration.security;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.nyala.deploy.launch.Program;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Hive's own clients after a {@code kinit}. Their Hadoop cannot use Kerberos on Java 23 or later, so an older one runs them. */
@Timeout(300)
class KerberosClientsTest {
    private static final Pattern OLD_JAVA = Pattern.compile("JAVA_VERSION=\"(17|21)\\b");

    @Test
    void theDriverAndTheMetastoreClientLogInByTicket() throws Exception {
        Optional<Path> java = olderJava();
        assumeTrue(java.isPresent(), "there is no JDK 17 or 21 in /usr/lib/jvm");
        SecuredCluster cluster = SecuredCluster.shared();
        Realm realm = cluster.realm();
        String principal = ";principal=impala/localhost@" + Kdc.REALM;
        Path output = realm.files().resolve("kerberos-clients.log");
        ProcessBuilder command = new ProcessBuilder(
                        java.get().toString(),
                        "-Xmx256m",
                        "-XX:TieredStopAtLevel=1",
                        "-Djava.security.krb5.conf=" + realm.kdc().settings(),
                        "-cp",
                        classPath(),
                        "--source",
                        "17",
                        Path.of(getClass()
                                        .getResource("/KerberosClients.source")
                                        .toURI())
                                .toString(),
                        "thrift://localhost:" + cluster.port("catalogd", "hms_port"),
                        realm.authority().trustStore().toString(),
                        cluster.jdbcUrl(0, false) + principal,
                        cluster.jdbcUrl(1, false) + principal + ";saslQop=auth-int",
                        cluster.jdbcUrl(1, false) + principal + ";saslQop=auth-conf",
                        cluster.jdbcUrl(0, true) + principal)
                .redirectErrorStream(true)
                .redirectOutput(output.toFile());
        command.environment().put("KRB5CCNAME", "FILE:" + realm.kdc().ticketCache("admin"));
        Process client = command.start();
        try {
            client.waitFor();
        } finally {
            client.destroyForcibly();
        }

        assertThat(Files.readString(output)).contains("user admin\n".repeat(4), "database default");
    }

    /** The driver's jar has the metastore client too, but not all of Hadoop that it needs. */
    private static String classPath() {
        Stream<String> hadoop = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                .filter(jar -> jar.contains("hadoop-client-"));
        return Stream.concat(
                        Stream.of(Program.home().resolve("integration-tests/cluster/target/hive-driver") + "/*"),
                        hadoop)
                .collect(Collectors.joining(File.pathSeparator));
    }

    private static Optional<Path> olderJava() throws IOException {
        Path jvms = Path.of("/usr/lib/jvm");
        try (Stream<Path> homes = Files.isDirectory(jvms) ? Files.list(jvms) : Stream.empty()) {
            for (Path home : homes.filter(home -> Files.exists(home.resolve("bin/javac")))
                    .toList()) {
                if (Files.exists(home.resolve("release"))
                        && OLD_JAVA.matcher(Files.readString(home.resolve("release")))
                                .find()) {
                    return Optional.of(home.resolve("bin/java"));
                }
            }
        }
        return Optional.empty();
    }
}
