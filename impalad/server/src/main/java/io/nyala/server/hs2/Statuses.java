package io.nyala.server.hs2;

import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.server.statement.ErrorReport;
import java.util.concurrent.Callable;
import java.util.function.Function;
import org.apache.hive.service.rpc.thrift.TStatus;
import org.apache.hive.service.rpc.thrift.TStatusCode;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The status that starts every reply. */
final class Statuses {
    private static final Logger log = LoggerFactory.getLogger(Statuses.class);

    private Statuses() {}

    static TStatus success() {
        return new TStatus(TStatusCode.SUCCESS_STATUS);
    }

    static TStatus unsupported(String call) {
        return failure(new NyalaException(ErrorCode.NOT_SUPPORTED, "Nyala does not support the call " + call), "");
    }

    /** The call's reply or, if it fails, a reply that has only the failure. */
    static <R> R reply(Function<TStatus, R> bare, Callable<R> call) {
        return reply(bare, "", call);
    }

    /** Likewise, for a call whose failures may point into a statement. */
    static <R> R reply(Function<TStatus, R> bare, String sql, Callable<R> call) {
        try {
            return call.call();
        } catch (NyalaException e) {
            return bare.apply(failure(e, sql));
        } catch (Exception | OutOfMemoryError e) {
            log.error("A client's request failed", e);
            return bare.apply(failure(NyalaException.from(e), sql));
        }
    }

    private static TStatus failure(NyalaException error, String sql) {
        TStatus status = new TStatus(TStatusCode.ERROR_STATUS);
        status.setErrorMessage(ErrorReport.format(error, sql));
        status.setSqlState(error.code().sqlState());
        // No info messages, not even an empty list: drivers before Hive 4 would read it as a stack trace, and crash.
        return status;
    }
}
