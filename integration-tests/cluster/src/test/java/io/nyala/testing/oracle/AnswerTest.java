package io.nyala.testing.oracle;

import static org.assertj.core.api.Assertions.assertThat;

import io.nyala.testing.cluster.Jdbc;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AnswerTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            select * from t ORDER BY k         | values (1, 20), (1, 10), (2, 30), (2, 40) | true
            select * from t ORDER BY k         | values (1, 10), (2, 30), (1, 20), (2, 40) | false
            select * from t ORDER BY k LIMIT 3 | values (1, 10), (1, 20), (2, 40)          | true
            select * from t ORDER BY k LIMIT 3 | values (1, 10), (1, 10), (2, 40)          | false
            select * from t ORDER BY k LIMIT 3 | values (1, 10), (1, 20)                   | false
            select 2 / 3                       | select 0.666667                           | true
            select 2 / 3                       | select 0.7                                | false
            select 1.25                        | select 1.26                               | false
            select 0                           | select null                               | false
            """)
    void judgesRows(String query, String offered, boolean isRight) throws SQLException {
        try (Connection duckDb = DuckDb.open(Map.of());
                Statement statement = duckDb.createStatement()) {
            Jdbc.execute(duckDb, "create table t (k, v) as values (1, 10), (1, 20), (2, 30), (2, 40)");
            Answer answer = Answer.of(duckDb, query);
            assertThat(answer.fault(Values.fetch(statement.executeQuery(offered)))
                            .isEmpty())
                    .isEqualTo(isRight);
        }
    }
}
