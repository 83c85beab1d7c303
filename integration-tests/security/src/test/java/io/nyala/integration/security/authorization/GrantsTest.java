package io.nyala.integration.security.authorization;

import static org.assertj.core.api.Assertions.assertThat;

import io.nyala.integration.security.Directory;
import io.nyala.integration.security.SecuredCluster;
import io.nyala.testing.cluster.HiveJdbc;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How rights are got and lost: roles, the grant option, ownership, DROP and RENAME. */
class GrantsTest {
    private static Client admin;
    private static Client bob;
    private static Client dave;

    @BeforeAll
    static void connect() throws Exception {
        admin = Client.of(SecuredCluster.ADMIN);
        admin.run("create database grants", "use grants", "grant create on database grants to user bob");
        bob = Client.of("bob");
        dave = Client.of("dave");
    }

    @AfterAll
    static void drop() throws SQLException {
        admin.run("use default", "drop database grants cascade");
        assertThat(admin.rows("show grant user bob")).noneMatch(row -> row.contains("grants"));
        for (Client client : List.of(admin, bob, dave)) {
            client.close();
        }
    }

    @Test
    void aRoleReachesAGroupOnEveryCoordinator() throws Exception {
        try (Client far = new Client(SecuredCluster.shared().connect(1, "bob"))) {
            admin.run(
                    "set sync_ddl=true",
                    "create view shared as select 1 a",
                    "create role Sharing",
                    "grant select on table shared to sharing");
            far.isDenied("select * from grants.shared");

            admin.run("grant role sharing to group engineers");
            assertThat(far.rows("select * from grants.shared")).containsExactly("1");
            assertThat(far.rows("show current groups")).containsExactly("engineers");
            assertThat(far.rows("show current roles")).contains("sharing");
            assertThat(far.rows("show role grant group engineers")).contains("sharing");
            assertThat(far.rows("show grant role sharing on table grants.shared"))
                    .singleElement()
                    .asString()
                    .startsWith("ROLE, sharing, grants, shared, *, , , , , select, false, ");
            dave.isDenied("show grant role sharing");

            admin.run("revoke role sharing from group engineers");
            far.isDenied("select * from grants.shared");
            admin.run("drop role sharing", "unset sync_ddl");
        }
    }

    @Test
    void anOwnerHasEverythingAndPassesItOn() throws SQLException {
        bob.run(
                "create view grants.own as select 1 a, 2 b",
                "grant select (a) on table grants.own to user dave with grant option");
        assertThat(bob.rows("select * from grants.own")).containsExactly("1, 2");
        dave.run("grant select on column grants.own.a to user nobody");
        dave.isDenied(
                "grant select (b) on table grants.own to user nobody",
                "grant select on table grants.own to user nobody");

        bob.run("revoke grant option for select on table grants.own from user dave");
        dave.isDenied("revoke select (a) on table grants.own from user nobody");
        assertThat(dave.rows("select a from grants.own")).containsExactly("1");

        bob.run("alter view grants.own set owner user dave");
        bob.isDenied("select * from grants.own", "drop view if exists grants.own");
        assertThat(bob.rows("drop view if exists grants.missing")).containsExactly("View does not exist.");
        admin.run("revoke all on table own from user dave");
        assertThat(dave.rows("select * from grants.own")).containsExactly("1, 2");
        dave.run("drop view grants.own");
    }

    @Test
    void aViewReadsNoMoreThanItsDefinerMay() throws SQLException {
        admin.run("create view pay as select 1 id, 99 salary", "grant select (id) on table pay to user bob");
        bob.run(
                "create view grants.decoy as select 0 salary",
                "create view grants.trap as select (select salary from grants.decoy) s from grants.pay",
                "grant select on table grants.trap to user dave");
        assertThat(dave.rows("select * from grants.trap")).containsExactly("0");

        // Now the name means the column of the outer query.
        bob.run("alter view grants.decoy as select 0 other");
        bob.isDenied("select * from grants.trap", "alter view grants.trap unset tblproperties ('nyala.definer')");
        assertThat(dave.outcome("select * from grants.trap"))
                .startsWith("ACCESS_DENIED")
                .doesNotContain("salary");

        admin.run("alter view trap as select salary from pay");
        assertThat(dave.rows("select * from grants.trap")).containsExactly("99");
    }

    @Test
    void grantsFollowARenameAndGoWithADrop() throws SQLException {
        admin.run(
                "create table before (a int, b int)",
                "grant select (a, b) on table before to user dave",
                "alter table before rename to later");
        assertThat(dave.rows("select a, b from grants.later")).isEmpty();

        admin.run(
                "alter table later drop column b",
                "alter table later add column b int",
                "grant alter on table later to user dave");
        dave.isDenied("select b from grants.later", "alter table grants.later replace columns (b int, a int)");

        admin.run("drop table later", "create view later as select 1 a");
        dave.isDenied("select a from grants.later");
        assertThat(admin.outcome("grant select on table before to user dave")).startsWith("UNKNOWN_TABLE");
    }

    @Test
    void aUriCoversOnlyWhatLiesInIt(@TempDir Path files) throws Exception {
        for (String directory : List.of("open", "opened")) {
            Files.writeString(Files.createDirectory(files.resolve(directory)).resolve("a.csv"), "n\n1\n");
        }
        String read = "select * from read_files('file://" + files + "/%s')";
        admin.run("grant all on uri 'FILE:" + files + "//open/' to user dave");

        assertThat(dave.rows(read.formatted("opened/../open/*.csv"))).containsExactly("1");
        dave.isDenied(Stream.of("opened", "open/../opened", "open*", "open/{../opened,x}/a.csv", "open/%2e%2e/opened")
                .map(read::formatted)
                .toArray(String[]::new));
        admin.run("revoke all on uri 'file://" + files + "/open' from user dave");
        dave.isDenied(read.formatted("open"));
    }

    @Test
    @Tag("slow")
    void theUserBehindAProxyOwnsWhatItFills() throws Exception {
        admin.run("grant insert on database grants to user bob");
        try (Client hue = new Client(HiveJdbc.connect(SecuredCluster.shared().jdbcUrl(0, /* overHttp= */ false)
                + ";user=hue;password=" + Directory.passwordOf("hue") + ";hive.server2.proxy.user=bob"))) {
            hue.run(
                    "create table grants.filled as select 1 a",
                    "create table grants.ice stored as iceberg as select 1 a");
        } finally {
            admin.run("revoke insert on database grants from user bob");
        }
        bob.run(
                "grant select on table grants.ice to user dave",
                "alter table grants.ice rename to grants.berg",
                "update grants.berg set a = 2");
        assertThat(dave.rows("select a from grants.berg")).containsExactly("2");
        assertThat(bob.rows("select a from grants.filled")).containsExactly("1");
        dave.isDenied("delete from grants.berg");
    }

    @Test
    @Tag("slow")
    void aNewTableDoesNotTakeOverFilesThatWereLeft() throws SQLException {
        admin.run("create external table kept (a int)", "insert into kept values (1)", "drop table kept");
        assertThat(bob.outcome("create external table grants.kept (a int)"))
                .startsWith("ACCESS_DENIED")
                .endsWith("is not empty");
    }

    @Test
    void likeCopiesNoNameOfAnotherStoresTable() throws SQLException {
        admin.run(
                "create table model (a int) tblproperties ('iceberg.catalog'='hadoop.catalog', 'colour'='red',"
                        + " 'iceberg.table_identifier'='theirs.t', 'kudu.table_name'='theirs')",
                "grant select on table model to user bob");
        bob.run("create table grants.modelled like grants.model");
        assertThat(bob.rows("show create table grants.modelled"))
                .singleElement()
                .asString()
                .contains("colour")
                .doesNotContain("iceberg.", "theirs");
    }

    @Test
    void thePolicyIsOutOfEveryonesReach() throws SQLException {
        assertThat(admin.rows("show databases like 'nyala_auth*'")).isEmpty();
        assertThat(List.of(
                        "show tables in nyala_authorization",
                        "create view nyala_authorization.server1_v999999 as select 1 a",
                        "drop database nyala_authorization cascade"))
                .allSatisfy(sql -> assertThat(admin.outcome(sql)).startsWith("UNKNOWN_DATABASE"));
        assertThat(admin.outcome("create database nyala_authorization")).contains("reserved");
    }

    @Test
    void onlyItsUserAndAdministratorsKillAQuery() throws Exception {
        try (Statement statement = bob.connection().createStatement();
                Client again = new Client(SecuredCluster.shared().connect(1, "bob"))) {
            for (Client killer : List.of(again, admin)) {
                statement.execute("select 1");
                String kill = "kill query '"
                        + statement.getClass().getMethod("getQueryId").invoke(statement) + "'";
                assertThat(dave.outcome(kill)).startsWith("INVALID_HANDLE");
                killer.run(kill);
            }
        }
    }
}
