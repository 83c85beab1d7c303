package io.nyala.hbase.client;

import static java.util.Objects.requireNonNullElse;

import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.apache.hadoop.hbase.DoNotRetryIOException;
import org.apache.hadoop.hbase.NamespaceNotFoundException;
import org.apache.hadoop.hbase.TableNotEnabledException;
import org.apache.hadoop.hbase.TableNotFoundException;
import org.apache.hadoop.hbase.regionserver.NoSuchColumnFamilyException;
import org.apache.zookeeper.KeeperException;

/** Waits for a call about one table no longer than the timeout, and says in Nyala's terms why it failed. */
public record Patience(String address, String table, Duration timeout, Runnable onOutage) {
    private static final int MAX_REASON_LENGTH = 300;
    private static final int MAX_CAUSES = 20;

    public <T> T await(CompletableFuture<T> call) {
        try {
            return call.get(timeout.toNanos(), TimeUnit.NANOSECONDS);
        } catch (TimeoutException e) {
            onOutage.run();
            throw new NyalaException(
                    ErrorCode.STORE_UNREACHABLE,
                    "HBase at %s gave no answer about %s within %d ms".formatted(address, table, timeout.toMillis()),
                    e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new NyalaException(ErrorCode.CANCELLED, "stopped waiting for HBase", e);
        } catch (ExecutionException e) {
            NyalaException failure = translate(e);
            if (failure.code() == ErrorCode.STORE_UNREACHABLE) {
                onOutage.run();
            }
            throw failure;
        }
    }

    /** Running out of this is no sign of an outage. */
    Patience upTo(Duration limit) {
        return new Patience(address, table, limit.compareTo(timeout) < 0 ? limit : timeout, () -> {});
    }

    /** The client retries all that a server has not refused for good, so any other failure of I/O is an outage. */
    private NyalaException translate(ExecutionException failure) {
        List<Throwable> causes = Stream.<Throwable>iterate(failure, Objects::nonNull, Throwable::getCause)
                .limit(MAX_CAUSES)
                .toList();
        for (Throwable cause : causes.reversed()) {
            if (cause instanceof DoNotRetryIOException && !isZooKeepersSilence(cause)) {
                return new NyalaException(ErrorCode.STORE_ERROR, refusal(cause), failure);
            }
        }
        boolean isOutage =
                causes.stream().anyMatch(cause -> cause instanceof IOException || cause instanceof KeeperException);
        return new NyalaException(
                isOutage ? ErrorCode.STORE_UNREACHABLE : ErrorCode.STORE_ERROR,
                "a call to HBase at %s about %s failed: %s".formatted(address, table, brief(causes.getLast())),
                failure);
    }

    /** The client reports that as a refusal, and has no class for it. */
    private static boolean isZooKeepersSilence(Throwable cause) {
        return String.valueOf(cause.getMessage()).matches("Zookeeper \\w+ could not be completed in .*");
    }

    private String refusal(Throwable cause) {
        return switch (cause) {
            case TableNotFoundException _ -> "HBase has no table " + table;
            case TableNotEnabledException _ -> "the HBase table " + table + " is disabled";
            case NamespaceNotFoundException _ -> "HBase does not have the namespace of " + table;
            case NoSuchColumnFamilyException _ ->
                "the HBase table %s lacks a column family of the mapping: %s".formatted(table, brief(cause));
            default -> "HBase refused a call about %s: %s".formatted(table, brief(cause));
        };
    }

    /** A server's message holds its whole stack. */
    private static String brief(Throwable cause) {
        String line =
                requireNonNullElse(cause.getMessage(), "").lines().findFirst().orElse("");
        String text = line.contains(cause.getClass().getSimpleName())
                ? line
                : cause.getClass().getSimpleName() + ": " + line;
        return text.length() <= MAX_REASON_LENGTH ? text : text.substring(0, MAX_REASON_LENGTH) + "...";
    }
}
