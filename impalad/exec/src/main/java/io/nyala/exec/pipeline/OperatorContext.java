package io.nyala.exec.pipeline;

import io.nyala.columns.Batch;
import io.nyala.columns.memory.MemoryTracker;
import io.nyala.functions.call.Warnings;
import io.nyala.metadata.type.SqlType;
import io.nyala.proto.PlanProto.ExecutionOptions;
import io.nyala.proto.PlanProto.NodeProfile;
import io.nyala.proto.PlanProto.Warning;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.LongAdder;

/** What all operators of one plan node on one host share: settings, memory and counters. Any thread may use it. */
public final class OperatorContext {
    /** More than a client is shown, so that it learns that some are left out. */
    private static final int MAX_FUNCTION_WARNINGS = 32;

    private final int nodeId;
    private final List<SqlType> outputTypes;
    private final ExecutionOptions options;
    private final int parallelism;
    private final MemoryTracker memory;
    private final LongAdder outputRows;
    private final LongAdder busyNanos;
    private final Map<String, LongAdder> counters;
    private final List<Warning> warnings;
    private final Set<String> functionWarnings;

    public OperatorContext(
            int nodeId, List<SqlType> outputTypes, ExecutionOptions options, int parallelism, MemoryTracker memory) {
        this.nodeId = nodeId;
        this.outputTypes = outputTypes;
        this.options = options;
        this.parallelism = parallelism;
        this.memory = memory;
        outputRows = new LongAdder();
        busyNanos = new LongAdder();
        counters = new ConcurrentHashMap<>();
        warnings = new CopyOnWriteArrayList<>();
        functionWarnings = ConcurrentHashMap.newKeySet();
    }

    private OperatorContext(OperatorContext totals, MemoryTracker memory) {
        nodeId = totals.nodeId;
        outputTypes = totals.outputTypes;
        options = totals.options;
        parallelism = 1;
        this.memory = memory;
        outputRows = totals.outputRows;
        busyNanos = totals.busyNanos;
        counters = totals.counters;
        warnings = totals.warnings;
        functionWarnings = totals.functionWarnings;
    }

    /** For one of many runs of the node, each on a single thread and with its own memory, that are counted together. */
    public OperatorContext forOneThread(MemoryTracker runMemory) {
        return new OperatorContext(this, runMemory);
    }

    /** The same settings, for an operator that this node uses inside itself and that is not in the profile. */
    public OperatorContext forPart(List<SqlType> partTypes, MemoryTracker partMemory) {
        return new OperatorContext(nodeId, partTypes, options, parallelism, partMemory);
    }

    public List<SqlType> outputTypes() {
        return outputTypes;
    }

    public ExecutionOptions options() {
        return options;
    }

    /** How many drivers a pipeline may have. */
    public int parallelism() {
        return parallelism;
    }

    /** The most rows that a batch may have. */
    public int batchSize() {
        return options.getBatchSize() > 0 ? options.getBatchSize() : Batch.DEFAULT_SIZE;
    }

    /** The node's memory. All of it is released when the last driver that uses the node has ended. */
    public MemoryTracker memory() {
        return memory;
    }

    /** A counter for the profile. Its name ends in "Bytes" or "Nanos" if that is its unit. */
    public LongAdder counter(String name) {
        return counters.computeIfAbsent(name, _ -> new LongAdder());
    }

    /** Tells the client. Every report carries all warnings, so the caller must keep them few. */
    public void warn(String message, String file) {
        warnings.add(Warning.newBuilder().setMessage(message).setFile(file).build());
    }

    /** For the node's expressions: tells the client the first few messages, each once. */
    public Warnings functionWarnings() {
        return message -> {
            if (!functionWarnings.contains(message)
                    && functionWarnings.size() < MAX_FUNCTION_WARNINGS
                    && functionWarnings.add(message)) {
                warn(message, "");
            }
        };
    }

    void record(long nanos, int rows) {
        busyNanos.add(nanos);
        outputRows.add(rows);
    }

    public NodeProfile profile() {
        NodeProfile.Builder profile = NodeProfile.newBuilder()
                .setNodeId(nodeId)
                .setOutputRows(outputRows.sum())
                .setBusyNanos(busyNanos.sum())
                .setPeakMemory(memory.peak())
                .addAllWarnings(warnings);
        counters.forEach((name, counter) -> profile.putCounters(name, counter.sum()));
        return profile.build();
    }
}
