package io.nyala.exec.scan;

import io.nyala.exec.filter.RuntimeFilter;
import io.nyala.exec.filter.RuntimeFilterBank;
import io.nyala.exec.pipeline.OperatorContext;
import io.nyala.proto.PlanProto.RuntimeFilterSource.Scope;
import io.nyala.proto.PlanProto.RuntimeFilterTarget;
import io.nyala.proto.PlanProto.Scan;
import io.nyala.storage.scan.RowFilter;
import io.nyala.storage.scan.Scanner;
import io.nyala.storage.scan.TableScan;
import io.nyala.storage.scan.ValueDomain;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** What the sources of one scan node have in common. Any thread may call it. */
final class SharedScan {
    /** A runtime filter that the scan is a target of. By the time that it has arrived, the scan skips by it. */
    record ExpectedFilter(RuntimeFilterTarget target, CompletableFuture<RuntimeFilter> arrival) {}

    private final TableScan scan;
    private final OperatorContext context;
    private final List<ConjunctGroup> conjuncts;
    private final List<ExpectedFilter> runtimeFilters;
    private @Nullable CompletableFuture<?> start;
    private final boolean prunesPartitions;
    private int openSources;

    SharedScan(TableScan scan, Scan plan, OperatorContext context, RuntimeFilterBank bank, int sources) {
        this.scan = scan;
        this.context = context;
        openSources = sources;
        prunesPartitions = plan.getRuntimeFiltersList().stream()
                .anyMatch(filter -> plan.getColumns(filter.getColumn()) >= plan.getDataColumnsCount());
        context.showCounters(scan::counters);
        conjuncts = ConjunctGroup.of(plan.getConjunctsList());
        runtimeFilters = plan.getRuntimeFiltersList().stream()
                .map(target ->
                        new ExpectedFilter(target, bank.filter(target.getId()).thenApply(filter -> {
                            narrow(target.getColumn(), Domains.of(filter));
                            return filter;
                        })))
                .toList();
    }

    /** Not if a runtime filter on a partition column may spare whole files. */
    void startEarly() {
        if (!prunesPartitions) {
            scan.startEarly();
        }
    }

    List<ExpectedFilter> runtimeFilters() {
        return runtimeFilters;
    }

    /** From now on, skips what has no such value. */
    void narrow(int column, ValueDomain domain) {
        if (!context.options().getDisablePushdown()) {
            scan.narrow(column, domain);
        }
    }

    /** Completes when the runtime filters have come or have been waited for long enough, counting from the first call. */
    synchronized CompletableFuture<?> start() {
        if (start == null) {
            long began = System.nanoTime();
            CompletableFuture<Void> global = allOf(Scope.GLOBAL)
                    .completeOnTimeout(null, context.options().getRuntimeFilterWaitMs(), TimeUnit.MILLISECONDS);
            start = CompletableFuture.allOf(allOf(Scope.LOCAL), global).thenRun(() -> {
                if (!runtimeFilters.isEmpty()) {
                    context.counter("RuntimeFilterWaitNanos").add(System.nanoTime() - began);
                }
            });
        }
        return start;
    }

    private CompletableFuture<Void> allOf(Scope scope) {
        return CompletableFuture.allOf(runtimeFilters.stream()
                .filter(expected -> expected.target().getScope() == scope)
                .map(ExpectedFilter::arrival)
                .toArray(CompletableFuture<?>[]::new));
    }

    /** A scanner that applies the plan's conjuncts. */
    Scanner newScanner() {
        List<RowFilter> filters = conjuncts.stream()
                .map(group -> group.newFilter(context.memory(), context.functionWarnings()))
                .toList();
        Scanner scanner = scan.newScanner();
        filters.forEach(scanner::addFilter);
        return scanner;
    }

    synchronized void sourceClosed() {
        if (--openSources > 0) {
            return;
        }
        scan.close();
        scan.warnings().forEach(warning -> context.warn(warning.message(), warning.file()));
        Map<String, Long> last = scan.counters();
        context.showCounters(() -> last);
        if (!runtimeFilters.isEmpty()) {
            long arrived = runtimeFilters.stream()
                    .filter(expected -> expected.arrival().isDone())
                    .count();
            context.counter("RuntimeFiltersArrived").add(arrived);
        }
    }
}
