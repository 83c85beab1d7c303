package io.nyala.benchmark;

import static java.util.Objects.requireNonNullElse;

import io.nyala.benchmark.engine.Engine;
import io.nyala.testing.oracle.Values;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** One session that times queries. It survives a server that hangs or drops the connection. */
final class Client implements AutoCloseable {
    private static final int FETCH_SIZE = 10_000;
    private static final Duration CLEAN_UP_LIMIT = Duration.ofSeconds(10);

    record Result(List<@Nullable Object[]> rows, double millis) {}

    private final Engine engine;
    private final Duration timeout;
    private @Nullable Connection connection;

    Client(Engine engine, Duration timeout) {
        this.engine = engine;
        this.timeout = timeout;
    }

    /** The clock runs from submitting the text until the last row is in hand. */
    Result run(String sql) throws SQLException {
        if (connection == null) {
            connection = within(timeout, engine::connect);
        }
        Statement statement = connection.createStatement();
        try {
            return within(timeout, () -> {
                try (statement) {
                    statement.setFetchSize(FETCH_SIZE);
                    long start = System.nanoTime();
                    List<@Nullable Object[]> rows = Values.fetch(statement.executeQuery(sql));
                    return new Result(rows, (System.nanoTime() - start) / 1e6);
                }
            });
        } catch (SQLException e) {
            cleanUp(statement::cancel);
            close();
            throw e;
        }
    }

    private static <T> T within(Duration limit, Callable<T> work) throws SQLException {
        FutureTask<T> task = new FutureTask<>(work);
        Thread.ofPlatform().daemon().start(task);
        try {
            return task.get(limit.toMillis(), TimeUnit.MILLISECONDS);
        } catch (ExecutionException e) {
            throw new SQLException(brief(requireNonNullElse(e.getCause(), e)), e);
        } catch (TimeoutException e) {
            throw new SQLException("no answer in " + limit.toSeconds() + " s", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new SQLException("interrupted", e);
        }
    }

    /** An error's message on one line. */
    private static String brief(Throwable error) {
        return requireNonNullElse(error.getMessage(), error.toString()).replaceAll("\\s+", " ");
    }

    private static void cleanUp(AutoCloseable step) {
        try {
            within(CLEAN_UP_LIMIT, () -> {
                step.close();
                return step;
            });
        } catch (SQLException _) {
            // The session is being abandoned, and the failure that led here is the one reported.
        }
    }

    @Override
    public void close() {
        if (connection != null) {
            cleanUp(connection);
        }
        connection = null;
    }
}
