package io.nyala.server.coordinator;

import io.nyala.columns.memory.MemoryTracker;
import io.nyala.exec.exchange.Inbox;
import io.nyala.exec.spill.ScratchFiles;
import io.nyala.exec.spill.Shelf;
import io.nyala.proto.PlanProto.ExecutionOptions;
import io.nyala.server.executor.LocalExecutor;

/** The rows that wait for a client. They outlive the query's execution, and spill like any others. */
final class ResultSpool implements AutoCloseable {
    private final MemoryTracker memory;
    private final ScratchFiles scratch;
    private final Inbox rows;

    ResultSpool(LocalExecutor host, ExecutionOptions options, QueryTerms.Spooling wanted) {
        // A result is never what makes a query pass its SCRATCH_LIMIT.
        scratch = options.hasScratchLimit() ? ScratchFiles.none() : host.newScratchFiles(options);
        QueryTerms.Spooling spooling = scratch.isUsable() ? wanted : QueryTerms.Spooling.OFF;
        memory = host.memory().child("the rows that wait to be fetched", spooling.memory());
        rows = Inbox.spooling(new Shelf(memory, scratch, options.getForceSpilling(), _ -> {}), spooling.total());
    }

    Inbox rows() {
        return rows;
    }

    @Override
    public void close() {
        rows.close();
        memory.close();
        scratch.close();
    }
}
