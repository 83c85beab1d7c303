package io.nyala.integration.security.authorization;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nyala.integration.security.SecuredCluster;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a user gets who may read some columns of one table, and a view of another. */
class HiddenDataTest {
    private static Client admin;
    private static Client carol;

    @BeforeAll
    static void grant(@TempDir Path files) throws Exception {
        Files.writeString(files.resolve("payroll.txt"), "1,100\n2,oops\n");
        admin = Client.of(SecuredCluster.ADMIN);
        admin.run(
                "create database hidden",
                "create database hidden_wholly",
                "use hidden",
                "create table staff (id int, name string, salary int, kids array<string>, home struct<city:string>) stored as parquet",
                "create external table payroll (id int, amount int) row format delimited fields terminated by ','"
                        + " stored as textfile location 'file:" + files + "'",
                "create view totals as select id, amount from payroll",
                "create view names as select name from staff",
                "create view broken as select amount from payroll",
                "create role hidden_readers",
                "grant role hidden_readers to group analysts",
                "grant select (id, name) on table staff to hidden_readers",
                "grant select on table totals to role hidden_readers",
                "grant select (name) on table names to user carol");
        carol = Client.of("carol");
        carol.run("use hidden");
    }

    @AfterAll
    static void drop() throws SQLException {
        carol.close();
        admin.run(
                "use default",
                "drop role hidden_readers",
                "drop database hidden cascade",
                "drop database hidden_wholly");
        admin.close();
    }

    @Test
    void aColumnIsGuardedWhereverItIsNamed() throws SQLException {
        assertThat(carol.rows("select count(*), max(s.name) m from staff s where id > 0 order by m"))
                .containsExactly("0, NULL");
        carol.isDenied(
                "select salary from staff",
                "select * from staff",
                "select s.* from staff s",
                "select id from staff where salary > 0",
                "select id from staff order by salary",
                "select count(*) from staff group by salary",
                "select id from staff group by id having max(salary) > 0",
                "select rank() over (order by salary) from staff",
                "select a.id from staff a join staff b on a.id = b.salary",
                "select a.id from staff a join staff b using (salary)",
                "select (select 1 where s.salary > 0) from staff s",
                "select id from (select id, salary from staff) s",
                "select if(true, id, salary) from staff",
                "select 1 where exists (select salary from staff)",
                "with unused as (select salary from staff) select 1",
                "select home.city from staff",
                "select home.* from staff",
                "select item from staff s, s.kids",
                "select item from hidden.staff.kids",
                "select 1 from staff lateral view explode(kids) k",
                "select input__file__name from staff",
                "select * from staff pivot (count(id) for name in ('a')) p",
                "select * from staff unpivot (v for h in (id)) u",
                "describe staff.home",
                "show column stats staff");
    }

    @Test
    void errorsDoNotTellWhatExists() {
        assertThat(carol.outcome("select salary from staff").replace("salary", "salery"))
                .isEqualTo(carol.outcome("select salery from staff"));
        assertThat(carol.outcome("select s.home.x from staff s").replace("home", "hone"))
                .isEqualTo(carol.outcome("select s.hone.x from staff s"));
        assertThat(carol.outcome("select * from payroll").replace("payroll", "payrole"))
                .isEqualTo(carol.outcome("select * from payrole"));
        assertThat(carol.outcome("select * from hidden.payroll.x").replace("payroll", "payrole"))
                .isEqualTo(carol.outcome("select * from hidden.payrole.x"));
        assertThat(admin.outcome("select * from payrole")).contains("Did you mean `payroll`");
    }

    @Test
    void listsHaveOnlyWhatIsGranted() throws SQLException {
        assertThat(carol.rows("show databases like 'hidden*'")).containsExactly("hidden, ");
        assertThat(carol.rows("show tables")).containsExactly("names", "staff", "totals");
        assertThat(carol.rows("show views")).containsExactly("names", "totals");
        assertThat(carol.rows("describe staff")).containsExactly("id, int, ", "name, string, ");
        assertThat(
                        carol.rows(
                                "select schema_name, location from information_schema.schemata where schema_name like 'hidden%'"))
                .containsExactly("hidden, NULL");
        assertThat(carol.rows(
                        "select table_name, location from information_schema.tables where table_schema = 'hidden'"))
                .containsExactly("names, NULL", "staff, NULL", "totals, NULL");
        assertThat(
                        carol.rows(
                                "select column_name from information_schema.columns where table_schema = 'hidden' and table_name = 'staff'"))
                .containsExactly("id", "name");
        assertThat(carol.rows("select view_definition from information_schema.views where table_schema = 'hidden'"))
                .containsExactly("NULL", "NULL");

        DatabaseMetaData metadata = carol.connection().getMetaData();
        assertThat(column(metadata.getSchemas(null, "hidden%"), "TABLE_SCHEM")).containsExactly("hidden");
        assertThat(column(metadata.getTables(null, "hidden", "%", null), "TABLE_NAME"))
                .containsExactlyInAnyOrder("names", "staff", "totals");
        assertThat(column(metadata.getColumns(null, "hidden", "staff", "%"), "COLUMN_NAME"))
                .containsExactly("id", "name");
    }

    @Test
    void aForeignKeyNamesNoHiddenTable() throws SQLException {
        admin.run(
                "create table vault (id int primary key)",
                "create table slip (id int primary key, up int, foreign key (up) references vault (id))",
                "grant select on table slip to user carol");
        try {
            for (String sql : List.of("show create table slip", "describe formatted slip")) {
                assertThat(admin.rows(sql)).anyMatch(line -> line.contains("hidden.vault"));
                assertThat(String.join("\n", carol.rows(sql)))
                        .containsIgnoringCase("primary key")
                        .doesNotContain("vault");
            }
        } finally {
            admin.run("drop table slip", "drop table vault");
        }
    }

    private static List<String> column(ResultSet results, String name) throws SQLException {
        try (results) {
            List<String> values = new ArrayList<>();
            while (results.next()) {
                values.add(results.getString(name));
            }
            return values;
        }
    }

    @Test
    void aViewGivesItsRowsAndNothingOfItsTables() throws SQLException {
        assertThat(carol.rows("select * from totals order by id")).containsExactly("1, 100", "2, NULL");
        assertThat(carol.rows("select name from names")).isEmpty();
        carol.isDenied(
                "select * from payroll",
                "explain select * from totals",
                "explain analyze select * from totals",
                "show create view totals");
        assertThat(carol.rows("describe formatted totals")).noneMatch(line -> line.contains("payroll"));
        assertThat(admin.rows("describe formatted totals")).anyMatch(line -> line.contains("payroll"));
        try (Statement statement = carol.connection().createStatement();
                ResultSet rows = statement.executeQuery("select sum(amount) from totals")) {
            assertThat(rows.next()).isTrue();
            assertThat(String.valueOf(statement.getWarnings())).doesNotContain("payroll");
        }
    }

    @Test
    void aViewsFailuresNameNothingBehindIt() throws Exception {
        admin.run(
                "alter view broken as select * from names",
                "grant select on table broken to user carol",
                "alter view names as select 1 name, 2 other");
        admin.run("alter view broken as select other from names", "alter view names as select name from staff");
        assertThat(admin.outcome("select * from broken")).contains("`other`");
        assertThat(carol.outcome("select * from broken"))
                .startsWith("UNKNOWN_COLUMN")
                .doesNotContain("other", "names");
        admin.run("revoke select on table broken from user carol");

        try (Client strict = Client.of("carol")) {
            strict.run("set abort_on_error=true");
            assertThatThrownBy(() -> strict.rows("select sum(amount) from hidden.totals"))
                    .hasMessageContaining("hidden, since")
                    .message()
                    .doesNotContain("payroll", "oops");
        }
    }
}
