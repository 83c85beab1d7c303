package io.nyala.server.profile;

import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.Position;
import java.time.Duration;
import java.util.Optional;

/**
 * Where a statement stands.
 *
 * @param type as Impala's audit log has it: QUERY, DML, CREATE_TABLE and so on, or UNKNOWN if it could not be parsed
 * @param admission that of its latest query
 */
public record QueryStatus(
        Submission submission,
        String type,
        State state,
        Duration elapsed,
        Optional<Admission> admission,
        Progress progress,
        long rowsFetched,
        Optional<Written> written,
        Optional<Failure> failure) {
    public enum State {
        PLANNING,
        QUEUED,
        RUNNING,
        /** All rows are made, and some wait for the client. */
        FETCHING,
        FINISHED,
        FAILED,
        CANCELLED;

        public boolean hasEnded() {
            return this == FINISHED || this == FAILED || this == CANCELLED;
        }
    }

    /**
     * @param group empty until it is admitted
     * @param obstacle what it was last queued for; empty if it never was
     */
    public record Admission(String pool, String group, long hostMemory, Duration waited, String obstacle) {}

    /** In bytes of the files to scan, whether those are read or skipped. Without scans both are 0. */
    public record Progress(long done, long total) {
        public static final Progress NONE = new Progress(0, 0);

        /** From 0 to 1. */
        public double fraction() {
            return total == 0 ? 0 : (double) done / (double) total;
        }
    }

    /**
     * The rows of a change that was committed.
     *
     * @param refused those that the table's store did not take, which are not among {@code rows}
     * @param deletes whether the statement is a DELETE
     */
    public record Written(long rows, long refused, boolean deletes) {}

    /** @param message starts with the code */
    public record Failure(ErrorCode code, String message, Optional<Position> position) {}

    public String id() {
        return submission.id();
    }
}
