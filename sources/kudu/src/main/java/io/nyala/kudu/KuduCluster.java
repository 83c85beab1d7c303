package io.nyala.kudu;

import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import java.time.Duration;
import java.util.Optional;
import org.apache.kudu.client.KuduClient;
import org.apache.kudu.client.KuduException;
import org.apache.kudu.client.Status;
import org.apache.kudu.util.NetUtil;

/** Where a Kudu is and how long to wait for it. It also tells its failures in Nyala's terms. */
public record KuduCluster(String masters, Duration timeout) {
    /** The client adds the trace of every attempt to a message. */
    private static final int MAX_REASON_LENGTH = 400;

    /** Some of the client's methods declare no narrower exception. */
    public interface Call<T> {
        T run() throws Exception;
    }

    /** @param action completes "cannot", as "open the Kudu table `t`" does */
    public <T> T call(String action, Call<T> call) {
        try {
            return call.run();
        } catch (NyalaException e) {
            throw e;
        } catch (Exception e) {
            throw failure(action, e);
        }
    }

    /** What Kudu said, if that is what the failure comes from. */
    public static Optional<Status> statusOf(Throwable failure) {
        return switch (failure) {
            case KuduException known -> Optional.of(known.getStatus());
            default -> Optional.ofNullable(failure.getCause()).flatMap(KuduCluster::statusOf);
        };
    }

    private NyalaException failure(String action, Exception cause) {
        if (cause instanceof InterruptedException || cause.getCause() instanceof InterruptedException) {
            Thread.currentThread().interrupt();
            return new NyalaException(ErrorCode.CANCELLED, "cannot " + action + ": the statement has ended", cause);
        }
        // The client checks arguments itself, with unchecked exceptions.
        NyalaException failure = failure(
                action,
                statusOf(cause)
                        .orElseGet(() -> cause instanceof IllegalArgumentException
                                ? Status.InvalidArgument(String.valueOf(cause.getMessage()))
                                : Status.RuntimeError(cause.toString())));
        return new NyalaException(failure.code(), failure.detail(), cause);
    }

    public NyalaException failure(String action, Status status) {
        String reason = status.toString();
        // For a row whose tablet it could not look up, the client keeps only the words of the timeout.
        if (status.isTimedOut()
                || reason.contains("cannot complete before timeout")
                || reason.contains("too many attempts")) {
            return new NyalaException(
                    ErrorCode.STORE_UNREACHABLE,
                    "cannot %s: the Kudu with the masters %s did not answer within %d ms"
                            .formatted(action, masters, timeout.toMillis()));
        }
        boolean isDown = status.isNetworkError() || status.isServiceUnavailable();
        return new NyalaException(
                isDown ? ErrorCode.STORE_UNREACHABLE : ErrorCode.STORE_ERROR,
                "cannot %s: the Kudu with the masters %s reports: %s"
                        .formatted(action, masters, reason.substring(0, Math.min(reason.length(), MAX_REASON_LENGTH))));
    }

    KuduClient connect() {
        try {
            // A builder that refuses them has made a timer already, and leaks it.
            var _ = NetUtil.parseStrings(masters, /* defaultPort= */ 1);
            return new KuduClient.KuduClientBuilder(masters)
                    .defaultAdminOperationTimeoutMs(timeout.toMillis())
                    .defaultOperationTimeoutMs(timeout.toMillis())
                    .disableStatistics()
                    .build();
        } catch (IllegalArgumentException e) {
            throw new NyalaException(
                    ErrorCode.INVALID_VALUE,
                    "'%s' is no list of Kudu masters, such as 'a:7051,b:7051'".formatted(masters),
                    e);
        }
    }
}
