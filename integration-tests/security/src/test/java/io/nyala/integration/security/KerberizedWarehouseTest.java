package io.nyala.integration.security;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.nyala.testing.cluster.SiteSettings;
import io.nyala.testing.cluster.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** HDFS and a metastore that take nothing but Kerberos, and daemons whose tickets soon end. */
@Tag("slow")
@Timeout(600)
class KerberizedWarehouseTest {
    private static final Duration TICKET_LIFE = Duration.ofSeconds(12);

    @Test
    void queriesOutliveTheFirstTickets() throws Exception {
        Kdc kdc = Realm.shared().kdc();
        Path shortTickets = kdc.writeSettings("short.conf", TICKET_LIFE);
        String keytab = kdc.keytab("impala/localhost", "HTTP/localhost").toString();
        try (TestCluster cluster = TestCluster.start(
                "kerberized",
                1,
                options -> options.withHdfs()
                        .withFlagForAll("--principal=impala/_HOST@" + Kdc.REALM)
                        .withFlagForAll("--keytab_file=" + keytab)
                        .withFlagForAll("--krb5_conf=" + shortTickets)
                        .withFlagForAll("--skip_external_kerberos_auth")
                        .withFlag("catalogd", "--hive_metastore_kerberos_principal=hive/_HOST@" + Kdc.REALM),
                SiteSettings.NO_CLOUD.and(settings(kdc)),
                Map.of("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1 -Djava.security.krb5.conf=" + kdc.settings()))) {
            assertThat(writeAndSum(cluster, "before")).isEqualTo(3);
            assertThat(cluster.metrics("catalogd")
                            .value("kerberos_ticket_remaining_seconds")
                            .orElseThrow())
                    .isLessThanOrEqualTo((double) TICKET_LIFE.toSeconds());

            // Only a new connection needs a ticket. Those to HDFS close when they are idle for half a second.
            Instant ended = Instant.now().plus(TICKET_LIFE);
            cluster.processes().restart("metastore");
            await().atMost(TICKET_LIFE.multipliedBy(2))
                    .until(() -> Instant.now().isAfter(ended));

            assertThat(writeAndSum(cluster, "afterwards")).isEqualTo(3);
            assertThat(Files.readString(
                            cluster.processes().log(cluster.processes().node("impalad-0"))))
                    .contains("Logged in to Kerberos as impala/localhost")
                    .doesNotContain("Could not renew");
            assertThat(Files.readString(
                            cluster.processes().log(cluster.processes().node("hdfs"))))
                    .containsPattern("ugi=impala/localhost@\\S+ \\(auth:KERBEROS\\).*cmd=open.*t_afterwards");
            assertThatThrownBy(() -> cluster.fileSystem().listStatus(new org.apache.hadoop.fs.Path("/")))
                    .hasMessageContaining("SIMPLE authentication is not enabled");
        }
    }

    private static long writeAndSum(TestCluster cluster, String table) throws IOException, SQLException {
        try (Connection connection = cluster.connect();
                Statement statement = connection.createStatement()) {
            statement.execute("create table t_" + table + " as select 1 as n union all select 2");
            try (ResultSet row = statement.executeQuery("select sum(n) from t_" + table)) {
                assertThat(row.next()).isTrue();
                return row.getLong(1);
            }
        }
    }

    private static Map<String, String> settings(Kdc kdc) throws IOException {
        String keytab =
                kdc.keytab("hdfs/localhost", "hive/localhost", "HTTP/localhost").toString();
        Map<String, String> settings = new HashMap<>(Map.of(
                "hadoop.security.authentication", "kerberos",
                "hadoop.rpc.protection", "privacy",
                "hadoop.proxyuser.hive.hosts", "*",
                "hadoop.proxyuser.hive.users", "impala",
                "dfs.permissions.enabled", "false",
                "ipc.client.connection.maxidletime", "500",
                "dfs.block.access.token.enable", "true",
                "dfs.data.transfer.protection", "privacy",
                // Otherwise a DataNode insists on HTTPS for its own pages.
                "ignore.secure.ports.for.testing", "true",
                "metastore.sasl.enabled", "true"));
        for (String server : List.of("dfs.namenode", "dfs.datanode")) {
            settings.put(server + ".kerberos.principal", "hdfs/localhost@" + Kdc.REALM);
            settings.put(server + ".keytab.file", keytab);
        }
        settings.put("dfs.web.authentication.kerberos.principal", "HTTP/localhost@" + Kdc.REALM);
        settings.put("metastore.kerberos.principal", "hive/localhost@" + Kdc.REALM);
        settings.put("metastore.kerberos.keytab.file", keytab);
        return settings;
    }
}
