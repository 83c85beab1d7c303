package io.nyala.exec.fragment;

import static org.assertj.core.api.Assertions.assertThat;

import io.nyala.columns.Batch;
import io.nyala.columns.BatchBuilder;
import io.nyala.columns.DictionaryVector;
import io.nyala.columns.FlatVector;
import io.nyala.columns.Value;
import io.nyala.columns.Vector;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.columns.memory.MemoryTracker;
import io.nyala.exec.exchange.BatchSink;
import io.nyala.exec.exchange.Inbox;
import io.nyala.exec.filter.RuntimeFilterBank;
import io.nyala.exec.pipeline.Poll;
import io.nyala.exec.pipeline.WorkerPool;
import io.nyala.exec.spill.ScratchDirectory;
import io.nyala.exec.spill.ScratchFiles;
import io.nyala.metadata.type.SqlType;
import io.nyala.proto.PlanProto;
import io.nyala.proto.PlanProto.ExecutionOptions;
import io.nyala.proto.PlanProto.Fragment;
import io.nyala.proto.PlanProto.PlanNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs plans whose leaves are exchanges, fed with rows in batches of random sizes and forms. */
final class Fragments {
    private static final WorkerPool POOL = new WorkerPool(3);

    private static final ScratchDirectory SCRATCH =
            new ScratchDirectory(Path.of(System.getProperty("java.io.tmpdir")), Long.MAX_VALUE);

    final MemoryTracker memory;
    final Map<Integer, Inbox> inboxes = new HashMap<>();
    private final Random random;
    private final int batchSize;
    private final ScratchFiles scratch = new ScratchFiles(List.of(SCRATCH), Long.MAX_VALUE);
    private final boolean forceSpilling;
    private int nextId;

    Fragments(Random random) {
        this(random, MemoryTracker.UNLIMITED);
    }

    Fragments(Random random, long memoryLimit) {
        this.random = random;
        memory = MemoryTracker.root("the test", memoryLimit);
        batchSize = List.of(2, 17, 4096).get(random.nextInt(3));
        forceSpilling = memoryLimit == MemoryTracker.UNLIMITED && Long.bitCount(random.nextLong()) % 3 == 0;
    }

    PlanNode.Builder node(List<SqlType> types, PlanNode... inputs) {
        return PlanNode.newBuilder()
                .setId(nextId++)
                .addAllInputs(List.of(inputs))
                .addAllOutputTypes(types.stream().map(SqlType::toProto).toList());
    }

    PlanNode input(List<SqlType> types, List<List<Value>> rows) {
        PlanNode node = endlessInput(types, rows);
        inboxes.get(node.getId()).finish();
        return node;
    }

    /** An input whose sender never finishes. */
    PlanNode endlessInput(List<SqlType> types, List<List<Value>> rows) {
        PlanNode node =
                node(types).setExchange(PlanProto.Exchange.getDefaultInstance()).build();
        Inbox inbox = new Inbox(1, MemoryAccount.UNCOUNTED);
        BatchBuilder builder = new BatchBuilder(types, MemoryAccount.UNCOUNTED);
        rows.forEach(builder::appendRow);
        Batch all = builder.build();
        boolean coded = random.nextBoolean();
        for (int from = 0, count; from < rows.size(); from += count) {
            count = Math.min(1 + random.nextInt(batchSize), rows.size() - from);
            int[] ids = IntStream.range(from, from + count).toArray();
            Vector[] columns = Arrays.stream(all.columns())
                    .map(column -> new DictionaryVector((FlatVector) column, ids, ids.length))
                    .toArray(Vector[]::new);
            inbox.send(coded ? new Batch(columns, count) : BatchBuilder.copyOf(new Batch(columns, count)));
        }
        inboxes.put(node.getId(), inbox);
        return node;
    }

    FragmentInstance start(Fragment.Builder fragment, List<BatchSink> sinks) {
        ExecutionOptions options = ExecutionOptions.newBuilder()
                .setBatchSize(batchSize)
                .setForceSpilling(forceSpilling)
                .setParallelism(1 + random.nextInt(3))
                .build();
        RuntimeFilterBank filters = new RuntimeFilterBank((_, _) -> {});
        return FragmentInstance.start(
                new FragmentContext(fragment.build(), Map.of(), options, memory, scratch, inboxes, sinks, filters),
                POOL,
                null);
    }

    List<List<Value>> run(PlanNode.Builder root) {
        Inbox result = new Inbox(1, MemoryAccount.UNCOUNTED);
        FragmentInstance instance = start(Fragment.newBuilder().setRoot(root), List.of(result));
        var _ = instance.done().exceptionally(_ -> {
            result.close();
            return null;
        });
        List<List<Value>> rows = drain(result);
        try {
            instance.done().join();
        } finally {
            assertThat(memory.used()).as("memory left reserved").isZero();
            assertThat(SCRATCH.openFiles()).as("scratch files left open").isZero();
        }
        return rows;
    }

    List<List<Value>> drain(Inbox inbox) {
        List<List<Value>> rows = new ArrayList<>();
        for (Poll poll = inbox.poll(); !(poll instanceof Poll.Finished); poll = inbox.poll()) {
            if (poll instanceof Poll.Rows(Batch batch)) {
                assertThat(batch.size()).isLessThanOrEqualTo(batchSize);
                IntStream.range(0, batch.size())
                        .forEach(row -> rows.add(Arrays.stream(batch.columns())
                                .map(column -> column.valueAt(row))
                                .toList()));
            } else {
                ((Poll.Blocked) poll)
                        .until()
                        .copy()
                        .orTimeout(60, TimeUnit.SECONDS)
                        .join();
            }
        }
        return rows;
    }

    static Map<List<Value>, Long> counted(List<List<Value>> rows) {
        return rows.stream().collect(Collectors.groupingBy(row -> row, Collectors.counting()));
    }

    static <T> List<T> concat(List<T> first, List<T> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }

    static List<Integer> upTo(int end) {
        return IntStream.range(0, end).boxed().toList();
    }

    boolean forcesSpilling() {
        return forceSpilling;
    }
}
