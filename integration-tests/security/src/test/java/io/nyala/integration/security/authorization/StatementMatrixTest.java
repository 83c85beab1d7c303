package io.nyala.integration.security.authorization;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.nyala.integration.security.SecuredCluster;
import io.nyala.sql.SqlParser;
import io.nyala.sql.tree.Alteration;
import io.nyala.sql.tree.SchemaStatement;
import io.nyala.sql.tree.Statement;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every kind of statement against missing, wrong and right privileges. */
class StatementMatrixTest {
    /** How each privilege is granted, and all the needs that it meets. */
    private enum Held {
        SELECT("select on database $db", "SELECT METADATA ANY"),
        INSERT("insert on database $db", "INSERT METADATA ANY"),
        CREATE("create on database $db", "CREATE ANY"),
        ALTER("alter on database $db", "ALTER ANY"),
        DROP("drop on database $db", "DROP ANY"),
        REFRESH("refresh on database $db", "REFRESH METADATA ANY"),
        URI("all on uri '$uri'", "URI"),
        ALL("all on database $db", "ALL SELECT INSERT CREATE ALTER DROP REFRESH METADATA ANY"),
        GRANT(ALL.privilege, ALL.meets + " GRANT"),
        OTHER_DATABASE("all on database default", ""),
        OTHER_URI("all on uri '$uri-other'", ""),
        SERVER_CREATE("create on server", "SERVER_CREATE CREATE ANY"),
        SERVER_REFRESH("refresh on server", "SERVER_REFRESH REFRESH METADATA ANY"),
        SERVER_ALL("all on server", ALL.meets + " URI SERVER_CREATE SERVER_REFRESH SERVER_ALL"),
        SERVER_GRANT(SERVER_ALL.privilege, SERVER_ALL.meets + " GRANT SERVER_GRANT");

        private final String privilege;
        private final String meets;

        Held(String privilege, String meets) {
            this.privilege = privilege;
            this.meets = meets;
        }
    }

    private record Row(List<String> needs, String sql, String sequel) {
        static Row parse(String line) {
            String[] parts = (line + " | ").split(" \\| ", -1);
            return new Row(parts[0].equals("-") ? List.of() : List.of(parts[0].split(" ")), parts[1], parts[2]);
        }

        String outcomeIfAdmitted() {
            return sequel.startsWith("fails ") ? sequel.substring("fails ".length()) : "ok";
        }
    }

    @TempDir
    private Path files;

    private String database;

    @Test
    void everyKindOfStatementHasARow() throws IOException {
        Set<Class<?>> covered = new HashSet<>();
        for (Row row : rows()) {
            Statement statement = SqlParser.parse(row.sql().replace("$db", "d"));
            covered.add(statement.getClass());
            if (statement instanceof Statement.Alter alter) {
                covered.add(alter.alteration().getClass());
                if (alter.alteration() instanceof Alteration.ChangeStorage storage) {
                    covered.add(storage.change().getClass());
                }
            } else if (statement instanceof SchemaStatement.AlterDatabase alter) {
                covered.add(alter.change().getClass());
            }
        }

        assertThat(Stream.of(
                                Statement.class,
                                Alteration.class,
                                Alteration.StorageChange.class,
                                SchemaStatement.DatabaseChange.class)
                        .flatMap(StatementMatrixTest::kinds))
                .isSubsetOf(covered);
    }

    private static Stream<Class<?>> kinds(Class<?> type) {
        return type.isSealed()
                ? Stream.of(type.getPermittedSubclasses()).flatMap(StatementMatrixTest::kinds)
                : Stream.of(type);
    }

    @Test
    void aStatementIsLetInOnlyWithItsPrivileges() throws Exception {
        check(
                "matrix_brief",
                "",
                "OTHER_DATABASE OTHER_URI REFRESH",
                "SELECT INSERT CREATE ALTER DROP REFRESH URI",
                "SERVER_GRANT");
    }

    /** From the least up, so that each statement first runs with no more than it needs. */
    @Test
    @Tag("slow")
    void noPrivilegeStandsInForAnother() throws Exception {
        check(
                "matrix_whole",
                "",
                "URI",
                "SELECT",
                "INSERT",
                "CREATE",
                "ALTER",
                "DROP",
                "REFRESH",
                "INSERT URI",
                "CREATE OTHER_URI",
                "CREATE URI",
                "ALTER URI",
                "INSERT SELECT",
                "CREATE SELECT",
                "CREATE INSERT",
                "CREATE ALTER",
                "ALTER SELECT",
                "CREATE INSERT SELECT",
                "SELECT INSERT CREATE ALTER DROP REFRESH",
                "ALL",
                "GRANT URI",
                "SERVER_CREATE",
                "SERVER_CREATE URI",
                "SERVER_REFRESH",
                "SERVER_ALL",
                "SERVER_GRANT");
    }

    @Test
    @Tag("slow")
    void aDenialIsTheSameForWhatDoesNotExist() throws Exception {
        database = "matrix_real";
        String missing = "matrix_none";
        try (Client admin = Client.of(SecuredCluster.ADMIN);
                Client dave = Client.of("dave")) {
            prepare(admin);
            assertThat(rows())
                    .filteredOn(row -> row.sql().contains("$db"))
                    .allSatisfy(row -> assertThat(dave.outcome(filled(row.sql().replace("$db", missing))))
                            .isEqualTo(dave.outcome(filled(row.sql())).replace(database, missing)));
            admin.run(filled("drop database $db cascade"));
        }
    }

    /** With each set of privileges it tries all rows that must be denied, and those others that have not run yet. */
    private void check(String name, String... states) throws Exception {
        database = name;
        Set<Row> unrun = new LinkedHashSet<>(rows());
        List<String> faults = new ArrayList<>();
        try (Client admin = Client.of(SecuredCluster.ADMIN);
                Client dave = Client.of("dave")) {
            prepare(admin);
            for (String state : states) {
                List<Held> held = state.isEmpty()
                        ? List.of()
                        : Stream.of(state.split(" ")).map(Held::valueOf).toList();
                Set<String> met = held.stream()
                        .flatMap(one -> Stream.of(one.meets.split(" ")))
                        .collect(Collectors.toSet());
                admin.run("create role matrix");
                try {
                    grant(admin, held);
                    for (Row row : rows()) {
                        boolean isAdmitted = met.containsAll(row.needs());
                        if (!isAdmitted || unrun.remove(row)) {
                            attempt(row, isAdmitted, dave, admin)
                                    .ifPresent(fault -> faults.add("[" + state + "] " + fault));
                        }
                    }
                } finally {
                    admin.run("drop role matrix");
                }
            }
            admin.run(filled("drop database $db cascade"));
        }
        assertThat(faults).isEmpty();
        assertThat(unrun).isEmpty();
    }

    private void prepare(Client admin) throws IOException, SQLException {
        Files.writeString(files.resolve("rows.csv"), "a,b\n1,2\n");
        for (String sql : List.of(
                "create database $db",
                "create table $db.t (a int, b string)",
                "create table $db.p (a int) partitioned by (k int)",
                "alter table $db.p add partition (k=0)",
                "create external table $db.spare (a int)",
                "create table $db.doomed (a int)",
                "create view $db.v as select a from $db.t",
                "create view $db.w as select 1 a",
                "create view $db.doomed_view as select 1 a")) {
            admin.run(filled(sql));
        }
    }

    private void grant(Client admin, List<Held> held) throws SQLException {
        admin.run("grant role matrix to user dave");
        for (Held one : held) {
            admin.run(filled("grant " + one.privilege + " to role matrix"
                    + (one.name().endsWith("GRANT") ? " with grant option" : "")));
        }
    }

    private Optional<String> attempt(Row row, boolean isAdmitted, Client user, Client admin) throws SQLException {
        String outcome = user.outcome(filled(row.sql()));
        if (outcome.equals("ok") && !row.sequel().isEmpty() && !row.sequel().startsWith("fails ")) {
            admin.run(filled(row.sequel()));
        }
        return outcome.startsWith(isAdmitted ? row.outcomeIfAdmitted() : "ACCESS_DENIED")
                ? Optional.empty()
                : Optional.of(row.sql() + " gave " + outcome);
    }

    private String filled(String sql) {
        return sql.replace("$db", database).replace("$uri", "file:" + files);
    }

    private static List<Row> rows() throws IOException {
        try (InputStream text = StatementMatrixTest.class.getResourceAsStream("/statement-matrix.txt")) {
            return new String(text.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> !line.isEmpty() && !line.startsWith("#"))
                    .map(Row::parse)
                    .toList();
        }
    }
}
