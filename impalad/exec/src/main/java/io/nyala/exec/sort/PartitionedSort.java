package io.nyala.exec.sort;

import io.nyala.columns.Batch;
import io.nyala.columns.BatchBuilder;
import io.nyala.columns.BatchSelector;
import io.nyala.columns.VectorHasher;
import io.nyala.columns.memory.MemoryTracker;
import io.nyala.exec.pipeline.Countdown;
import io.nyala.exec.pipeline.OperatorContext;
import io.nyala.exec.pipeline.Poll;
import io.nyala.exec.pipeline.Positions;
import io.nyala.exec.pipeline.Sink;
import io.nyala.exec.pipeline.Source;
import io.nyala.proto.PlanProto;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A sort that only has to keep the rows of each partition together and in order. Its sinks deal the rows into buckets
 * by the hash of the partition keys, and each of its sources sorts and puts out one bucket after another. A bucket
 * lies in pieces that nothing reads until its turn comes.
 */
public final class PartitionedSort {
    private static final int BUCKETS_PER_THREAD = 8;
    private static final int MAX_BUCKETS = 128;
    private static final int MAX_PIECE_ROWS = 1 << 16;
    private static final long MAX_PIECE_BYTES = 16 << 20;

    private record Piece(BatchBuilder rows, MemoryTracker memory) {}

    private final int[] partitionKeys;
    private final PlanProto.Sort order;
    private final OperatorContext context;
    private final List<Queue<Piece>> buckets;
    private final AtomicInteger nextBucket = new AtomicInteger();
    private final Countdown feeders = new Countdown();
    private final CompletableFuture<@Nullable Void> fed = new CompletableFuture<>();

    public PartitionedSort(List<Integer> partitionKeys, List<PlanProto.SortKey> keys, OperatorContext context) {
        this.partitionKeys = Positions.of(partitionKeys);
        this.order = order(partitionKeys, keys);
        this.context = context;
        buckets = Stream.<Queue<Piece>>generate(ConcurrentLinkedQueue::new)
                .limit(Math.min(MAX_BUCKETS, Integer.highestOneBit(BUCKETS_PER_THREAD * context.parallelism())))
                .toList();
    }

    /** The order by partition, and in each by the keys. */
    static PlanProto.Sort order(List<Integer> partitionKeys, List<PlanProto.SortKey> keys) {
        PlanProto.Sort.Builder order = PlanProto.Sort.newBuilder();
        partitionKeys.forEach(key -> order.addKeysBuilder().setColumn(key));
        return order.addAllKeys(keys).build();
    }

    public Sink newSink() {
        feeders.join();
        return new Dealer();
    }

    /** Completes when every sink has finished. */
    public CompletableFuture<?> fed() {
        return fed;
    }

    public List<Source> newSources() {
        return Stream.<Source>generate(BucketSorter::new)
                .limit(context.parallelism())
                .toList();
    }

    private final class Dealer implements Sink {
        private final BatchSelector flattener = new BatchSelector(partitionKeys.length);
        private final VectorHasher hasher = new VectorHasher();
        private final @Nullable Piece[] open = new Piece[buckets.size()];
        private final int[] next = new int[buckets.size() + 1];
        private int[] rows = new int[0];

        @Override
        public void push(Batch input) {
            // By the hash's lowest bits, which exchanges do not use.
            long[] hashes = hasher.hash(input.size(), flattener.flatten(input.project(partitionKeys)));
            int mask = open.length - 1;
            Arrays.fill(next, 0);
            for (int row = 0; row < input.size(); row++) {
                next[((int) hashes[row] & mask) + 1]++;
            }
            for (int bucket = 1; bucket < open.length; bucket++) {
                next[bucket] += next[bucket - 1];
            }
            rows = Positions.roomFor(rows, input.size());
            for (int row = 0; row < input.size(); row++) {
                rows[next[(int) hashes[row] & mask]++] = row;
            }
            for (int bucket = 0, from = 0; bucket < open.length; from = next[bucket++]) {
                if (next[bucket] > from) {
                    pieceOf(bucket).rows().appendRows(input, rows, from, next[bucket] - from);
                }
            }
        }

        private Piece pieceOf(int bucket) {
            Piece piece = open[bucket];
            if (piece == null
                    || piece.rows().size() >= MAX_PIECE_ROWS
                    || piece.memory().used() >= MAX_PIECE_BYTES) {
                MemoryTracker memory = context.memory().child("a sort");
                piece = new Piece(new BatchBuilder(context.outputTypes(), memory), memory);
                open[bucket] = piece;
                buckets.get(bucket).add(piece);
            }
            return piece;
        }

        @Override
        public void finish() {
            Arrays.fill(open, null);
            if (feeders.finish()) {
                fed.complete(null);
            }
        }
    }

    private final class BucketSorter implements Source {
        private @Nullable Bucket bucket;

        @Override
        public Poll poll() {
            if (bucket == null) {
                int index = nextBucket.getAndIncrement();
                if (index >= buckets.size()) {
                    return Poll.FINISHED;
                }
                if (buckets.get(index).isEmpty()) {
                    return Poll.AGAIN;
                }
                bucket = new Bucket(buckets.get(index));
            }
            Poll poll = bucket.poll();
            if (poll instanceof Poll.Finished) {
                bucket.close();
                bucket = null;
                return Poll.AGAIN;
            }
            return poll;
        }
    }

    /** Feeds its pieces to a sort of its own, and then gives that sort's rows. */
    private final class Bucket implements Source {
        private final MemoryTracker memory = context.memory().child("a sort");
        private final Sort sort = new Sort(order, context.forPart(context.outputTypes(), memory));
        private final Sink unsorted = sort.newSink();
        private final Source sorted = sort.newSource();
        private final Queue<Piece> pieces;

        Bucket(Queue<Piece> pieces) {
            this.pieces = pieces;
        }

        @Override
        public Poll poll() {
            if (sort.fed().isDone()) {
                return sorted.poll();
            }
            Piece piece = pieces.poll();
            if (piece == null) {
                unsorted.finish();
            } else {
                unsorted.push(piece.rows().build());
                piece.memory().close();
            }
            return Poll.AGAIN;
        }

        @Override
        public void close() {
            memory.close();
        }
    }
}
