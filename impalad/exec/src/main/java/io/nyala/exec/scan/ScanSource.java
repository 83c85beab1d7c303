package io.nyala.exec.scan;

import io.nyala.columns.Batch;
import io.nyala.columns.Value;
import io.nyala.exec.filter.RuntimeFilter;
import io.nyala.exec.pipeline.OperatorContext;
import io.nyala.exec.pipeline.Poll;
import io.nyala.exec.pipeline.Source;
import io.nyala.exec.scan.SharedScan.ExpectedFilter;
import io.nyala.storage.scan.Scanner;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One driver's share of a scan. */
final class ScanSource implements Source {
    private final SharedScan shared;
    private final List<ExpectedFilter> pendingFilters;
    private final BatchSplitter splitter;
    private final Optional<BoundedColumn> bounded;
    private Optional<Value> lastBound = Optional.empty();
    private @Nullable Scanner scanner;

    ScanSource(SharedScan shared, Optional<BoundedColumn> bounded, OperatorContext context) {
        this.bounded = bounded;
        this.shared = shared;
        pendingFilters = new ArrayList<>(shared.runtimeFilters());
        splitter = new BatchSplitter(context.outputTypes().size(), context.batchSize());
    }

    @Override
    public void prepare() {
        shared.startEarly();
    }

    @Override
    public Poll poll() {
        if (splitter.hasNext()) {
            return new Poll.Rows(splitter.next());
        }
        if (scanner == null) {
            CompletableFuture<?> start = shared.start();
            if (!start.isDone()) {
                return new Poll.Blocked(start);
            }
            scanner = shared.newScanner();
        }
        if (!takeArrivedFilters(scanner)) {
            return Poll.FINISHED;
        }
        if (bounded.isPresent()) {
            followBound(bounded.get(), scanner);
        }
        Batch batch = scanner.next();
        if (batch != null) {
            return new Poll.Rows(splitter.first(batch));
        }
        return scanner.isFinished() ? Poll.FINISHED : new Poll.Blocked(scanner.ready());
    }

    /** Returns false if one of them passes no row. */
    private boolean takeArrivedFilters(Scanner target) {
        for (int i = pendingFilters.size() - 1; i >= 0; i--) {
            ExpectedFilter expected = pendingFilters.get(i);
            if (expected.arrival().isDone()) {
                RuntimeFilter filter = expected.arrival().join();
                if (filter.isEmpty()) {
                    return false;
                }
                target.addFilter(new JoinKeyFilter(expected.target().getColumn(), filter.newProbe()));
                pendingFilters.remove(i);
            }
        }
        return true;
    }

    private void followBound(BoundedColumn sorted, Scanner target) {
        Optional<Value> bound = sorted.bound().value();
        if (bound.isPresent() && !bound.equals(lastBound)) {
            if (lastBound.isEmpty()) {
                target.addFilter(sorted.newFilter());
            }
            shared.narrow(sorted.column(), sorted.bound().upTo(bound.get()));
            lastBound = bound;
        }
    }

    @Override
    public void close() {
        if (scanner != null) {
            scanner.close();
        }
        shared.sourceClosed();
    }
}
