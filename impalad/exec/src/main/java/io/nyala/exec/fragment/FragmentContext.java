package io.nyala.exec.fragment;

import io.nyala.columns.memory.MemoryTracker;
import io.nyala.exec.exchange.BatchSink;
import io.nyala.exec.exchange.Inbox;
import io.nyala.exec.filter.RuntimeFilterBank;
import io.nyala.exec.spill.ScratchFiles;
import io.nyala.proto.PlanProto.ExecutionOptions;
import io.nyala.proto.PlanProto.Fragment;
import io.nyala.proto.PlanProto.ScanRanges;
import java.util.List;
import java.util.Map;

/**
 * All that one instance of a fragment works with.
 *
 * @param scanRanges this host's ranges, by the id of the scan node; a scan that is absent has none
 * @param memory the query's tracker on this host
 * @param inboxes by the id of the exchange node. The instance closes each when it needs no more from it
 * @param sinks one for each instance of the reading fragment, in the same order on every host; or one for the client
 */
public record FragmentContext(
        Fragment fragment,
        Map<Integer, ScanRanges> scanRanges,
        ExecutionOptions options,
        MemoryTracker memory,
        ScratchFiles scratch,
        Map<Integer, Inbox> inboxes,
        List<BatchSink> sinks,
        RuntimeFilterBank runtimeFilters) {}
