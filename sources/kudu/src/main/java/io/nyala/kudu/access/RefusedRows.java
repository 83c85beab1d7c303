package io.nyala.kudu.access;

import io.nyala.kudu.TableDetail;
import io.nyala.storage.source.ChangeWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.kudu.client.RowError;
import org.apache.kudu.client.Status;

/** Counts the rows that a statement passes over, as Impala does, and tells them from failures. */
final class RefusedRows {
    private final TableDetail table;
    private final Map<String, Long> countByReason = new LinkedHashMap<>();

    RefusedRows(TableDetail table) {
        this.table = table;
    }

    void addNull(String column) {
        add("Row with null value violates nullability constraint on column `" + column + "` of");
    }

    /** Throws unless the fault is the row's own. */
    void add(RowError error) {
        Status status = error.getErrorStatus();
        // When a whole request fails, each of its rows has that error, from no server.
        boolean isFromTablet = error.getTsUUID() != null;
        if (isFromTablet && status.isAlreadyPresent()) {
            add("Key already present in");
        } else if (isFromTablet && status.isImmutable()) {
            add("Row would change an immutable column of");
        } else if (status.isNotFound() && status.toString().contains("partition")) {
            add("Row lies outside every range partition of");
        } else if (isFromTablet && status.isNotFound()) {
            add("Key not found in");
        } else {
            throw table.cluster().failure("change the Kudu table `" + table.name() + "`", status);
        }
    }

    private void add(String reason) {
        countByReason.merge(reason, 1L, Long::sum);
    }

    ChangeWriter.Outcome outcome() {
        return new ChangeWriter.Outcome(
                countByReason.values().stream().mapToLong(Long::longValue).sum(),
                countByReason.keySet().stream()
                        .map(reason -> "%s Kudu table '%s'.".formatted(reason, table.name()))
                        .toList(),
                List.of());
    }
}
