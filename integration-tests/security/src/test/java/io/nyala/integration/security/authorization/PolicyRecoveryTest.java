package io.nyala.integration.security.authorization;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.nyala.testing.cluster.HiveJdbc;
import io.nyala.testing.cluster.SiteSettings;
import io.nyala.testing.cluster.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The policy while daemons die, come back, and disagree about their flags. Users are taken at their word here. */
@Tag("slow")
class PolicyRecoveryTest {
    private static final String READ = "select * from v";

    private TestCluster cluster;

    @Test
    void itOutlastsRestartsAndNeverFailsOpen(@TempDir Path files) throws Exception {
        Path pools = Files.writeString(files.resolve("pools.xml"), """
                <allocations><queue name="root"><aclSubmitApps>admin staff,guests</aclSubmitApps></queue></allocations>
                """);
        Path setting = Files.writeString(files.resolve("flags"), "--authorization_provider=nyala");
        try (TestCluster started = TestCluster.start(
                "policy",
                2,
                options -> options.withFlagForAll("--admin_users=admin")
                        .withFlag("catalogd", "--authorization_provider=nyala")
                        .withFlag("impalad-0", "--authorization_provider=nyala")
                        .withFlag("impalad-1", "--flagfile=" + setting)
                        .withFlag("impalad-0", "--fair_scheduler_allocation_path=" + pools)
                        .withFlag("impalad-0", "--catalog_client_connection_num_retries=0"),
                SiteSettings.NO_CLOUD.and(
                        Map.of("hadoop.user.group.static.mapping.overrides", "ann=staff;eve=guests;tom=")),
                Map.of())) {
            cluster = started;
            try (Client admin = connect(0, "admin");
                    Client ann = connect(0, "ann");
                    Client eve = connect(0, "eve");
                    Client tom = connect(0, "tom")) {
                admin.run(
                        "create table t (a int)",
                        "create view v as select * from t",
                        "create role r",
                        "grant role r to group staff",
                        "grant select on table v to r");
                assertThat(ann.outcome(READ)).isEqualTo("ok");
                eve.isDenied(READ);
                assertThat(eve.outcome("select 1")).isEqualTo("ok");
                assertThat(tom.outcome("select 1")).startsWith("ADMISSION_REJECTED");

                cluster.processes().kill("catalogd");
                assertThat(ann.outcome(READ)).isEqualTo("ok");
                eve.isDenied(READ);

                cluster.processes().kill("statestored");
                await().untilAsserted(() -> assertThat(ann.outcome(READ)).startsWith("CATALOG_UNREACHABLE"));

                cluster.processes().restart("statestored");
                cluster.processes().restart("catalogd");
                await().atMost(Duration.ofMinutes(1))
                        .ignoreExceptions()
                        .until(() -> admin.outcome("refresh authorization").equals("ok"));
                assertThat(admin.rows("show roles")).containsExactly("r");
                await().atMost(Duration.ofMinutes(1))
                        .untilAsserted(() -> assertThat(ann.outcome(READ)).isEqualTo("ok"));
                eve.isDenied(READ);
            }
            checkCoordinatorWithoutTheFlag(setting);
        }
    }

    private void checkCoordinatorWithoutTheFlag(Path setting) throws IOException, SQLException {
        String ofFiles = "select * from read_files('" + setting + "')";
        Files.writeString(setting, "");
        // With no node down, a restart would wait for the coordinator to answer a query.
        cluster.processes().kill("impalad-0");
        cluster.processes().restart("impalad-1");
        try (Client eve = connect(1, "eve")) {
            await().untilAsserted(() -> assertThat(List.of(READ, ofFiles, "drop table t"))
                    .allSatisfy(sql -> assertThat(eve.outcome(sql))
                            .startsWith("ACCESS_DENIED")
                            .contains("--authorization_provider")));
            cluster.processes().kill("catalogd");
            eve.isDenied(ofFiles, ":shutdown()");
        }
    }

    private Client connect(int impalad, String user) throws IOException, SQLException {
        return new Client(HiveJdbc.connect(
                "jdbc:hive2://" + cluster.endpoint(impalad) + "/default;user=" + user + ";password=x"));
    }
}
