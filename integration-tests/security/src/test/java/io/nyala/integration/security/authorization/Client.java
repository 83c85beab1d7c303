package io.nyala.integration.security.authorization;

import static org.assertj.core.api.Assertions.assertThat;

import io.nyala.integration.security.SecuredCluster;
import io.nyala.testing.cluster.Jdbc;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One user's session on the shared cluster. */
record Client(Connection connection) implements AutoCloseable {
    private static final Pattern CODE = Pattern.compile("\\b[A-Z]+(_[A-Z]+)+\\b.*", Pattern.DOTALL);

    static Client of(String user) throws IOException, SQLException {
        return new Client(SecuredCluster.shared().connect(user));
    }

    void run(String... statements) throws SQLException {
        Jdbc.execute(connection, statements);
    }

    List<String> rows(String sql) throws SQLException {
        return Jdbc.rows(connection, sql);
    }

    /** "ok", or the error from its code on, without the lines that quote the statement. */
    String outcome(String sql) {
        try {
            run(sql);
            return "ok";
        } catch (SQLException e) {
            Matcher error = CODE.matcher(e.getMessage());
            return (error.find() ? error.group() : e.getMessage())
                    .lines()
                    .findFirst()
                    .orElse("");
        }
    }

    void isDenied(String... statements) {
        assertThat(statements)
                .allSatisfy(sql -> assertThat(outcome(sql)).as(sql).startsWith("ACCESS_DENIED"));
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
