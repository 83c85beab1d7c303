package io.nyala.server.statement;

import io.nyala.columns.memory.MemoryTracker;
import io.nyala.metadata.table.FileSelection;
import io.nyala.metadata.table.TableSnapshot;
import io.nyala.storage.inference.Inference;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** What one statement has found out about the files that it names. It looks at each selection only once. */
final class StatementFiles {
    private final Inference inference;
    private final MemoryTracker daemonMemory;
    private final Map<FileSelection, TableSnapshot> seen = new HashMap<>();
    private final Set<FileSelection> defined = new HashSet<>();
    private volatile boolean cancelled;

    StatementFiles(Inference inference, MemoryTracker daemonMemory) {
        this.inference = inference;
        this.daemonMemory = daemonMemory;
    }

    TableSnapshot table(FileSelection selection) {
        return seen.computeIfAbsent(selection, _ -> {
            try (MemoryTracker memory = daemonMemory.child("inferring a schema")) {
                return inference.table(selection, memory, this::checkNotCancelled);
            }
        });
    }

    /** Makes a selection stand for files that are known already. */
    void define(FileSelection selection, TableSnapshot table) {
        seen.put(selection, table);
        defined.add(selection);
    }

    boolean isDefined(FileSelection selection) {
        return defined.contains(selection);
    }

    /** Any thread may call it. */
    void cancel() {
        cancelled = true;
    }

    private void checkNotCancelled() {
        if (cancelled) {
            throw QueryRunner.cancelled();
        }
    }
}
