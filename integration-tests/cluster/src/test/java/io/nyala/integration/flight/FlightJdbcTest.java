package io.nyala.integration.flight;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nyala.deploy.launch.Program;
import io.nyala.testing.cluster.IsolatedDriver;
import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.Driver;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Arrow's JDBC driver for Flight SQL, which only the slow profile downloads. */
@Tag("slow")
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class FlightJdbcTest {
    @AutoClose
    private static Connection connection;

    @BeforeAll
    static void connect() throws Exception {
        FlightDatabase.create();
        Driver driver = IsolatedDriver.load(
                Program.home().resolve("integration-tests/cluster/target/flight-driver"),
                "org.apache.arrow.driver.jdbc.ArrowFlightJdbcDriver");
        connection = driver.connect(
                "jdbc:arrow-flight-sql://%s:%d/?useEncryption=false&user=alice&password=x&database=flight"
                        .formatted(FlightUser.coordinator().host(), FlightUser.port()),
                new Properties());
    }

    private static List<String> column(ResultSet rows, String name) throws SQLException {
        List<String> values = new ArrayList<>();
        try (rows) {
            while (rows.next()) {
                values.add(rows.getString(name));
            }
        }
        return values;
    }

    @Test
    void queriesAndUpdatesRunOnce() throws SQLException {
        try (Statement statement = connection.createStatement()) {
            assertThat(column(statement.executeQuery("select user() u"), "u")).containsExactly("alice");
            assertThat(column(statement.executeQuery("select * from every_type order by id"), "wide"))
                    .containsExactly("-123456789012345678901234567890123456.78", null);
            assertThat(column(statement.executeQuery(FlightDatabase.MILLION), "n"))
                    .hasSize(1_000_000);
            assertThat(statement.execute("create table by_jdbc (n int)")).isFalse();
            assertThat(statement.executeUpdate("insert into by_jdbc values (1), (2)"))
                    .isEqualTo(2);
            try (PreparedStatement insert = connection.prepareStatement("insert into by_jdbc values (3)")) {
                assertThat(insert.executeUpdate()).isEqualTo(1);
                insert.execute();
            }
            assertThat(column(statement.executeQuery("select n from by_jdbc order by n"), "n"))
                    .containsExactly("1", "2", "3", "3");
            assertThatThrownBy(() -> statement.executeQuery("select nothing from by_jdbc"))
                    .hasMessageContaining("UNKNOWN_COLUMN");
        }
    }

    @Test
    void metadata() throws Exception {
        DatabaseMetaData metadata = connection.getMetaData();
        assertThat(metadata.getDatabaseProductName()).isEqualTo("Nyala");
        assertThat(column(metadata.getColumns(null, "flight", "parent", null), "TYPE_NAME"))
                .containsExactly("INT", "STRING");
        assertThat(column(metadata.getPrimaryKeys(null, "flight", "parent"), "COLUMN_NAME"))
                .containsExactly("b", "a");
        assertThat(metadata.supportsFullOuterJoins()).isTrue();
        assertThat(metadata.supportsTransactions()).isFalse();
        for (Method question : DatabaseMetaData.class.getMethods()) {
            if (question.getParameterCount() == 0
                    && (question.getReturnType().isPrimitive() || question.getReturnType() == String.class)
                    && metadata.getClass()
                            .equals(metadata.getClass()
                                    .getMethod(question.getName())
                                    .getDeclaringClass())) {
                assertThat(question.invoke(metadata)).as(question.getName()).isNotNull();
            }
        }
    }
}
