package io.nyala.metadata.error;

/** Why a statement failed. Clients see these names, so they never change. */
public enum ErrorCode {
    SYNTAX_ERROR(Kind.USER, "42000"),
    UNKNOWN_DATABASE(Kind.USER, "3F000"),
    UNKNOWN_TABLE(Kind.USER, "42S02"),
    UNKNOWN_COLUMN(Kind.USER, "42S22"),
    UNKNOWN_FUNCTION(Kind.USER, "42883"),
    AMBIGUOUS_NAME(Kind.USER, "42702"),
    TYPE_MISMATCH(Kind.USER, "42804"),
    INVALID_QUERY(Kind.USER, "42000"),
    INVALID_OPTION(Kind.USER, "HY024"),
    INVALID_HANDLE(Kind.USER, "HY010"),
    UNKNOWN_ROLE(Kind.USER, "0P000"),
    ACCESS_DENIED(Kind.USER, "42501"),
    ALREADY_EXISTS(Kind.USER, "42S01"),
    DATABASE_NOT_EMPTY(Kind.USER, "2BP01"),
    NOT_SUPPORTED(Kind.USER, "0A000"),
    INVALID_VALUE(Kind.USER, "22023"),
    NUMERIC_OVERFLOW(Kind.USER, "22003"),
    DIVISION_BY_ZERO(Kind.USER, "22012"),
    SUBQUERY_NOT_SCALAR(Kind.USER, "21000"),
    ROW_MATCHED_TWICE(Kind.USER, "21000"),
    FUNCTION_FAILED(Kind.USER, "38000"),
    CANCELLED(Kind.USER, "HY008"),
    MEMORY_LIMIT_EXCEEDED(Kind.USER, "HY001"),
    SCRATCH_LIMIT_EXCEEDED(Kind.USER, "53100"),
    QUERY_LIMIT_EXCEEDED(Kind.USER, "54000"),
    IDLE_TIMEOUT(Kind.USER, "57P05"),
    STATEMENT_TIMEOUT(Kind.USER, "HYT00"),
    TOO_MANY_HANDLES(Kind.USER, "HY014"),

    FILE_NOT_FOUND(Kind.EXTERNAL, "58P01"),
    FILE_CHANGED(Kind.EXTERNAL, "58030"),
    CORRUPT_FILE(Kind.EXTERNAL, "58030"),
    SCHEMA_MISMATCH(Kind.EXTERNAL, "58030"),
    IO_ERROR(Kind.EXTERNAL, "58030"),
    INVALID_METADATA(Kind.EXTERNAL, "58000"),
    STORE_UNREACHABLE(Kind.EXTERNAL, "58000"),
    STORE_ERROR(Kind.EXTERNAL, "58000"),
    WRITE_CONFLICT(Kind.EXTERNAL, "40001"),
    METASTORE_UNREACHABLE(Kind.EXTERNAL, "58000"),
    METASTORE_TIMEOUT(Kind.EXTERNAL, "HYT00"),
    METASTORE_THROTTLED(Kind.EXTERNAL, "58000"),
    METASTORE_DENIED(Kind.EXTERNAL, "42501"),
    METASTORE_ERROR(Kind.EXTERNAL, "58000"),

    CATALOG_UNREACHABLE(Kind.CLUSTER, "58000"),
    NO_EXECUTORS(Kind.CLUSTER, "58000"),
    EXECUTOR_LOST(Kind.CLUSTER, "58000"),
    SCRATCH_FAILED(Kind.CLUSTER, "53100"),
    ADMISSION_REJECTED(Kind.CLUSTER, "53000"),
    ADMISSION_TIMEOUT(Kind.CLUSTER, "HYT00"),
    SHUTTING_DOWN(Kind.CLUSTER, "57P03"),
    DAEMON_UNREACHABLE(Kind.CLUSTER, "58000"),

    INTERNAL_ERROR(Kind.INTERNAL, "XX000");

    /** Where the fault lies. */
    public enum Kind {
        /** In the statement or its settings: running it again gives the same failure. */
        USER,
        /** In a file, a file system or the metastore. */
        EXTERNAL,
        /** In a daemon that is down, out of reach or too busy. */
        CLUSTER,
        /** In Nyala's code. */
        INTERNAL
    }

    private final Kind kind;
    private final String sqlState;

    ErrorCode(Kind kind, String sqlState) {
        this.kind = kind;
        this.sqlState = sqlState;
    }

    public Kind kind() {
        return kind;
    }

    /** Whether the metastore or catalogd gave no answer, which says nothing about what was asked for. */
    public boolean isCatalogOutage() {
        return this == METASTORE_UNREACHABLE
                || this == METASTORE_TIMEOUT
                || this == METASTORE_THROTTLED
                || this == CATALOG_UNREACHABLE;
    }

    public String sqlState() {
        return sqlState;
    }
}
