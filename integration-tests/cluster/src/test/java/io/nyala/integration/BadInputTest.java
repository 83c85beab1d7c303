package io.nyala.integration;

import static io.nyala.testing.cluster.Jdbc.execute;
import static io.nyala.testing.cluster.Jdbc.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nyala.testing.cluster.TestCluster;
import io.nyala.testing.data.Format;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A bad statement or file fails its own query with a clear error, and leaves nothing behind. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class BadInputTest {
    private static final String DATABASE = "bad_input";

    private static final TestCluster cluster = TestCluster.shared();

    private Connection connection;

    @TempDir
    Path directory;

    enum Damage {
        NOT_OF_THE_FORMAT,
        CUT_SHORT,
        FOOTER_OVERWRITTEN,
        DATA_OVERWRITTEN;

        byte[] apply(byte[] file) {
            int end = file.length;
            return switch (this) {
                case NOT_OF_THE_FORMAT -> overwrite(file, 0, end);
                case CUT_SHORT -> Arrays.copyOf(file, end / 2);
                case FOOTER_OVERWRITTEN -> overwrite(file, end - 100, end - 30);
                case DATA_OVERWRITTEN -> overwrite(file, 4, end / 2);
            };
        }

        private static byte[] overwrite(byte[] file, int from, int to) {
            Arrays.fill(file, from, to, (byte) 0xFF);
            return file;
        }
    }

    @BeforeAll
    static void createTable(@TempDir Path files) throws Exception {
        Numbers.create(cluster, DATABASE, files);
    }

    @BeforeEach
    void connect() throws Exception {
        connection = cluster.connect(0, DATABASE);
    }

    @AfterEach
    void theSessionStillWorksAndNothingLeaked() throws Exception {
        try (Connection session = connection) {
            assertThat(rows(session, Numbers.SUM)).containsExactly(Numbers.RIGHT_SUM);
            Watch.untilNothingIsHeld(cluster);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            from numbers where )           | SYNTAX_ERROR     | 20 | )                 | 42000
            from numbers where nn = 1      | UNKNOWN_COLUMN   | 20 | `nn`              | 42S22
            from nombers                   | UNKNOWN_TABLE    |  6 | `nombers`         | 42S02
            from nowhere.numbers           | UNKNOWN_DATABASE |  6 | `nowhere`         | 3F000
            from numbers where abz(n) = 1  | UNKNOWN_FUNCTION | 20 | `abz`             | 42883
            from numbers where n = 'one'   | TYPE_MISMATCH    | 22 | INT with STRING   | 42804
            """)
    void aFaultInTheTextGivesItsPlaceAndCause(String secondLine, String code, int column, String cause, String state) {
        assertThatThrownBy(() -> rows(connection, "select n\n" + secondLine))
                .isInstanceOfSatisfying(SQLException.class, error -> {
                    assertThat(error.getMessage().lines().findFirst().orElseThrow())
                            .contains(code + " at line 2, column " + column + ":", cause);
                    assertThat(error.getSQLState()).isEqualTo(state);
                });
    }

    @ParameterizedTest
    @EnumSource
    void aFileThatIsGoneFailsNoQuery(Format format) throws Exception {
        String table = "missing_" + format.extension();
        Numbers.write(format, directory.resolve("kept"), 1, 3);
        Numbers.write(format, directory.resolve("gone"), 10, 3);
        Numbers.write(format, directory.resolve("gone_later"), 100, 1);
        execute(connection, Numbers.SCHEMA.createTable(table, format, directory.toUri()));
        assertThat(rows(connection, "select sum(n) from " + table)).containsExactly("139");

        Files.delete(directory.resolve("gone"));
        assertThat(rows(connection, "select sum(n) from " + table)).containsExactly("106");

        // This needs only the footer, which is cached by now.
        Files.delete(directory.resolve("gone_later"));
        assertThat(rows(connection, "select count(*) from " + table)).containsExactly("3");
    }

    static Stream<Arguments> damagedFiles() {
        return Stream.of(Format.values())
                .flatMap(format -> Stream.of(Damage.values()).map(damage -> Arguments.of(format, damage)));
    }

    @ParameterizedTest
    @MethodSource("damagedFiles")
    void aCorruptFileIsNamed(Format format, Damage damage) throws Exception {
        String table = format + "_" + damage;
        Path damaged = directory.resolve("damaged");
        Numbers.write(format, directory.resolve("sound"), 0, 1000);
        Numbers.write(format, damaged, 0, 100_000);
        Files.write(damaged, damage.apply(Files.readAllBytes(damaged)));
        execute(connection, Numbers.SCHEMA.createTable(table, format, directory.toUri()));

        assertThatThrownBy(() -> rows(connection, "select sum(n) from " + table))
                .hasMessageContainingAll("CORRUPT_FILE", damaged.toString());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "select max(k) from (select distinct a.n, b.n m, c.n k from numbers a, numbers b, numbers c) t where n + m > k",
                Numbers.ENDLESS + " order by 1, 2, 3",
                "with t as (" + Numbers.ENDLESS + " limit 100000000) select count(*) from t x join t y using (n, m, k)"
            })
    void aQueryOverItsMemoryLimitFailsAlone(String greedy) throws Exception {
        int copies = 5;
        String large = "select a.n from numbers a, numbers b, numbers c where c.n < " + copies;
        try (Statement statement = connection.createStatement();
                Connection limited = cluster.connect(0, DATABASE)) {
            statement.setFetchSize(50_000);
            ResultSet bystander = statement.executeQuery(large);
            execute(limited, "set mem_limit=16m", "set scratch_limit=0");

            assertThatThrownBy(() -> rows(limited, greedy))
                    .hasMessageContainingAll("MEMORY_LIMIT_EXCEEDED", "MEM_LIMIT");

            assertThat(Watch.gauge(cluster, "impalad-0", "coordinator_queries_running"))
                    .isOne();
            long sum = 0;
            while (bystander.next()) {
                sum += bystander.getInt(1);
            }
            assertThat(sum).isEqualTo(Long.parseLong(Numbers.RIGHT_SUM) * Numbers.COUNT * copies);
        }
    }
}
