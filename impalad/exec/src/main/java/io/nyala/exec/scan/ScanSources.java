package io.nyala.exec.scan;

import io.nyala.exec.filter.RuntimeFilterBank;
import io.nyala.exec.pipeline.OperatorContext;
import io.nyala.exec.pipeline.Source;
import io.nyala.proto.PlanProto.Scan;
import io.nyala.proto.PlanProto.ScanRange;
import io.nyala.proto.PlanProto.ScanRanges;
import io.nyala.storage.scan.Summary;
import io.nyala.storage.scan.TableScan;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Makes the sources of a scan node. They draw on one queue of row groups, so none idles while another has work waiting. */
public final class ScanSources {
    /** Less than this is not worth a driver, with all the state that the operators after it keep. */
    private static final long MIN_BYTES_PER_SOURCE = 256 * 1024;

    private ScanSources() {}

    /** At least one source, and no more than the context's parallelism.  */
    public static List<Source> create(
            Scan plan,
            ScanRanges ranges,
            OperatorContext context,
            RuntimeFilterBank bank,
            Optional<BoundedColumn> bounded,
            ScanServices services) {
        TableScan scan = services.open(plan, ranges, context.options(), context.memory());
        if (!context.options().getDisablePushdown()) {
            Domains.ofAll(plan.getConjunctsList()).forEach(scan::narrow);
            if (plan.hasSummary()) {
                Scan.Summary summary = plan.getSummary();
                scan.summarize(new Summary(
                        Set.copyOf(summary.getExtremesList()),
                        Set.copyOf(summary.getCountedList()),
                        summary.getCountsRows()));
            }
        }
        long bytes =
                ranges.getRangesList().stream().mapToLong(ScanRange::getLength).sum();
        int count =
                Math.clamp(Math.max(ranges.getRangesCount(), bytes / MIN_BYTES_PER_SOURCE), 1, context.parallelism());
        SharedScan shared = new SharedScan(scan, plan, context, bank, count);

        return Stream.<Source>generate(() -> new ScanSource(shared, bounded, context))
                .limit(count)
                .toList();
    }
}
