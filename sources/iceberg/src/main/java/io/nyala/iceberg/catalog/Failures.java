package io.nyala.iceberg.catalog;

import static java.util.Objects.requireNonNullElse;

import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.table.TableName;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.iceberg.Table;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.exceptions.CommitStateUnknownException;
import org.apache.iceberg.exceptions.ValidationException;

/** Turns the failures of Iceberg's library into errors that name the table. */
final class Failures {
    /** The library's own few retries are too few under a busy writer, and it has none for a change of schema. */
    private static final int COMMIT_ROUNDS = 5;

    private Failures() {}

    static <T> T reading(TableName table, Supplier<T> work) {
        try {
            return work.get();
        } catch (RuntimeException e) {
            throw own(e).orElseGet(() -> new NyalaException(
                    ErrorCode.INVALID_METADATA,
                    "cannot read the Iceberg metadata of %s: %s".formatted(table, reason(e)),
                    e));
        }
    }

    static void changing(TableName table, Runnable work) {
        try {
            work.run();
        } catch (CommitStateUnknownException e) {
            throw new NyalaException(
                    ErrorCode.METASTORE_ERROR,
                    "the change of %s may or may not have been committed: see DESCRIBE HISTORY before you repeat it (%s)"
                            .formatted(table, reason(requireNonNullElse(e.getCause(), e))),
                    e);
        } catch (CommitFailedException e) {
            throw conflict(table, reason(e));
        } catch (IllegalArgumentException | UnsupportedOperationException | ValidationException e) {
            throw own(e).orElseGet(() -> new NyalaException(
                    ErrorCode.INVALID_QUERY,
                    "Iceberg refuses the statement for %s: %s".formatted(table, reason(e)),
                    e));
        } catch (RuntimeException e) {
            throw own(e).orElseGet(() -> new NyalaException(
                    ErrorCode.INVALID_METADATA, "cannot change %s: %s".formatted(table, reason(e)), e));
        }
    }

    static NyalaException conflict(TableName table, String reason) {
        return new NyalaException(
                ErrorCode.WRITE_CONFLICT,
                "another writer has changed %s, so this statement has not. Run it again. (%.300s)"
                        .formatted(table, reason));
    }

    /** Makes a change anew, on the newer state, for as long as it only loses the race to commit. */
    static void untilCommitted(Operations operations, Consumer<Table> change) {
        for (int round = 1; ; round++) {
            try {
                change.accept(operations.table());
                return;
            } catch (CommitFailedException e) {
                if (round == COMMIT_ROUNDS) {
                    throw e;
                }
                operations.refresh();
            }
        }
    }

    private static Optional<NyalaException> own(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .filter(NyalaException.class::isInstance)
                .map(NyalaException.class::cast)
                .findFirst();
    }

    private static String reason(Throwable failure) {
        return failure instanceof NyalaException known
                ? known.detail()
                : requireNonNullElse(failure.getMessage(), failure.toString());
    }
}
