package io.nyala.server.hs2;

import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.server.statement.ErrorReport;
import io.nyala.server.statement.Execution;
import io.nyala.server.statement.Execution.Rows;
import io.nyala.server.statement.ResultBuilder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.hive.service.rpc.thrift.TFetchOrientation;
import org.apache.hive.service.rpc.thrift.TFetchResultsReq;
import org.apache.hive.service.rpc.thrift.TFetchResultsResp;
import org.apache.hive.service.rpc.thrift.TGetOperationStatusResp;
import org.apache.hive.service.rpc.thrift.TOperationState;

/** A statement as HiveServer2's clients see it. It is FINISHED as soon as its rows can be fetched. */
final class Operation {
    /** Hive's driver asks again at once, and cannot send a cancellation until it has its answer. */
    private static final Duration STATUS_WAIT = Duration.ofMillis(500);

    private static final int MAX_FETCH_ROWS = 100_000;

    // What a fetch asks for. The last two are Nyala's own.
    private static final short FETCH_ROWS = 0;
    private static final short FETCH_LOG = 1;
    private static final short FETCH_SUMMARY = 2;
    private static final short FETCH_PROFILE = 3;

    private final Execution execution;
    private final String sql;
    private final Set<String> warningsFetched = new HashSet<>();
    private long rowsFetched;

    Operation(Execution execution, String sql) {
        this.execution = execution;
        this.sql = sql;
    }

    Execution execution() {
        return execution;
    }

    String sql() {
        return sql;
    }

    boolean hasResultSet() {
        return execution.kind() != Execution.Kind.SETTING;
    }

    TGetOperationStatusResp status() throws InterruptedException {
        TGetOperationStatusResp response = new TGetOperationStatusResp(Statuses.success());
        boolean settled = execution.awaitSettled(STATUS_WAIT);
        response.setOperationState(settled ? TOperationState.FINISHED_STATE : TOperationState.RUNNING_STATE);
        response.setHasResultSet(hasResultSet());
        execution.reasonForWaiting().ifPresent(reason -> {
            response.setOperationState(TOperationState.PENDING_STATE);
            response.setTaskStatus(reason);
        });
        execution.failure().ifPresent(failure -> {
            boolean cancelled = failure.code() == ErrorCode.CANCELLED;
            response.setOperationState(cancelled ? TOperationState.CANCELED_STATE : TOperationState.ERROR_STATE);
            response.setErrorMessage(ErrorReport.format(failure, sql));
            response.setSqlState(failure.code().sqlState());
        });
        return response;
    }

    /** The check is run now and then during a wait, and may end it by throwing. */
    TFetchResultsResp fetch(TFetchResultsReq request, Runnable check) throws InterruptedException {
        return switch (request.getFetchType()) {
            case FETCH_ROWS -> fetchRows(request, check);
            case FETCH_LOG -> lines(newWarnings(request));
            case FETCH_SUMMARY -> lines(execution.summary());
            case FETCH_PROFILE -> lines(execution.profile());
            default -> throw new NyalaException(ErrorCode.NOT_SUPPORTED, "no fetch type " + request.getFetchType());
        };
    }

    private TFetchResultsResp fetchRows(TFetchResultsReq request, Runnable check) throws InterruptedException {
        TFetchOrientation orientation = request.getOrientation();
        if (orientation != TFetchOrientation.FETCH_NEXT
                && (orientation != TFetchOrientation.FETCH_FIRST || advance(0) > 0)) {
            throw new NyalaException(ErrorCode.NOT_SUPPORTED, "a result can be fetched only once, and only forwards");
        }
        long wanted = request.getMaxRows() > 0 ? request.getMaxRows() : Hs2Service.DEFAULT_FETCH_SIZE;
        return execution.fetch(
                Math.clamp(wanted, 1, MAX_FETCH_ROWS),
                check,
                rows -> response(rows, advance(rows.batch().size())));
    }

    /** Counts rows as fetched, and returns how many were before. */
    private synchronized long advance(int rows) {
        rowsFetched += rows;
        return rowsFetched - rows;
    }

    /** Known by their text, since hosts report in any order and a new warning may come before an old one. */
    private List<String> newWarnings(TFetchResultsReq request) {
        List<String> warnings = new ArrayList<>(execution.warnings());
        synchronized (this) {
            if (request.getOrientation() != TFetchOrientation.FETCH_FIRST) {
                warnings.removeAll(warningsFetched);
            }
            warningsFetched.addAll(warnings);
        }
        return warnings;
    }

    private static TFetchResultsResp lines(List<String> lines) throws InterruptedException {
        return response(Rows.of(ResultBuilder.lines("line", lines)), 0);
    }

    private static TFetchResultsResp response(Rows rows, long firstRow) {
        TFetchResultsResp response = new TFetchResultsResp(Statuses.success());
        response.setResults(RowSets.encode(rows.columns(), rows.batch(), firstRow));
        response.setHasMoreRows(rows.more());
        return response;
    }
}
