package io.nyala.exec.filter;

import static java.util.stream.Collectors.toCollection;

import com.google.protobuf.ByteString;
import io.nyala.columns.Batch;
import io.nyala.columns.FlatVector;
import io.nyala.columns.LongVector;
import io.nyala.columns.Value;
import io.nyala.columns.ValueOrder;
import io.nyala.columns.Vector;
import io.nyala.columns.VectorHasher;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.exec.keys.LongBounds;
import io.nyala.exec.pipeline.BatchSlicer;
import io.nyala.proto.PlanProto.RuntimeFilterData;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A summary of a join's build keys, which passes every one of them, few other values, and no NULL. */
public final class RuntimeFilter {
    private static final int MAX_LISTED_VALUES = 1024;
    private static final int MAX_CARRIED_VALUES = 64;
    private static final int MAX_CARRIED_LENGTH = 256;
    private static final int MIN_WORDS_OF_ROOM = 1 << 15;

    private final Value min;
    private final Value max;
    private final KeySet keys;

    /** All keys, where they are few and {@code keys} cannot list them; otherwise none. */
    private final List<Value> listed;

    private RuntimeFilter(Value min, Value max, KeySet keys, List<Value> listed) {
        this.min = min;
        this.max = max;
        this.keys = keys;
        this.listed = listed;
    }

    /**
     * @param values the keys, none of them NULL or NaN
     * @param expectedValues how many keys to make room for, if other hosts' parts are yet to be merged in
     */
    public static RuntimeFilter of(FlatVector values, long expectedValues, MemoryAccount memory) {
        return of(List.of(values), expectedValues, memory);
    }

    /** The same for keys that come in parts, which it goes through twice. */
    public static RuntimeFilter of(Iterable<FlatVector> parts, long expectedValues, MemoryAccount memory) {
        NavigableSet<Value> extremes = new TreeSet<>();
        long count = 0;
        for (FlatVector values : parts) {
            extremes.addAll(extremesOf(values));
            count += values.size();
        }
        if (count == 0) {
            return new RuntimeFilter(Value.NULL, Value.NULL, new KeySet.Everything(), List.of());
        }
        KeySet keys = emptySet(extremes.getFirst(), extremes.getLast(), count, expectedValues, memory);
        boolean lists = count <= MAX_CARRIED_VALUES && !(keys instanceof Bitmap);
        List<Value> listed = new ArrayList<>();
        for (FlatVector values : keys instanceof KeySet.Everything ? List.<FlatVector>of() : parts) {
            add(values, keys);
            IntStream.range(0, lists ? values.size() : 0)
                    .mapToObj(values::valueAt)
                    .forEach(listed::add);
        }
        boolean areShort = listed.stream()
                .noneMatch(value ->
                        value instanceof Value.OfBytes text && text.bytes().size() > MAX_CARRIED_LENGTH);
        return new RuntimeFilter(
                extremes.getFirst(), extremes.getLast(), keys, areShort ? few(listed.stream()) : List.of());
    }

    private static List<Value> extremesOf(FlatVector values) {
        if (values.size() == 0) {
            return List.of();
        }
        if (values instanceof LongVector longs) {
            LongBounds bounds = LongBounds.of(longs.values(), longs.size());
            return List.of(new Value.OfLong(bounds.min()), new Value.OfLong(bounds.max()));
        }
        int least = 0;
        int greatest = 0;
        for (int row = 1; row < values.size(); row++) {
            least = ValueOrder.compare(values, row, values, least) < 0 ? row : least;
            greatest = ValueOrder.compare(values, row, values, greatest) > 0 ? row : greatest;
        }
        return List.of(values.valueAt(least), values.valueAt(greatest));
    }

    /** A join is right without its filter, so that gets no memory which is needed elsewhere. */
    private static KeySet emptySet(Value min, Value max, long count, long expected, MemoryAccount memory) {
        long room = Math.max(MIN_WORDS_OF_ROOM, memory.headroom() / Long.BYTES);
        if (min instanceof Value.OfLong(long least) && max instanceof Value.OfLong(long greatest)) {
            int words = Bitmap.wordsFor(least, greatest, count);
            if (words > 0 && words <= room) {
                return new Bitmap(least >> 6, memory.grow(new long[0], words));
            }
        }
        long words = Math.min(BloomFilter.wordsFor(Math.max(count, expected)), Long.highestOneBit(room));
        return count > BloomFilter.MAX_VALUES_PER_WORD * words
                ? new KeySet.Everything()
                : new BloomFilter(memory.grow(new long[0], words));
    }

    private static void add(FlatVector values, KeySet keys) {
        if (keys instanceof Bitmap bitmap) {
            bitmap.add(((LongVector) values).values(), values.size());
            return;
        }
        VectorHasher hasher = new VectorHasher();
        BatchSlicer slices = new BatchSlicer(new Batch(new Vector[] {values}, values.size()), Batch.DEFAULT_SIZE);
        for (Batch slice = slices.next(); slice != null; slice = slices.next()) {
            ((BloomFilter) keys).add(hasher.hash(slice.size(), (FlatVector) slice.column(0)), slice.size());
        }
    }

    private static List<Value> few(Stream<Value> values) {
        NavigableSet<Value> distinct = values.collect(toCollection(TreeSet::new));
        return distinct.size() <= MAX_CARRIED_VALUES ? List.copyOf(distinct) : List.of();
    }

    /** Whether no value passes. */
    public boolean isEmpty() {
        return min.isNull();
    }

    /** The least key, unless the filter is empty. */
    public Value min() {
        return min;
    }

    public Value max() {
        return max;
    }

    /** All keys in ascending order, if they are few and known exactly. */
    public Optional<List<Value>> values() {
        if (!(keys instanceof Bitmap bitmap) || bitmap.cardinality() > MAX_LISTED_VALUES) {
            return listed.isEmpty() ? Optional.empty() : Optional.of(listed);
        }
        List<Value> values = new ArrayList<>();
        bitmap.forEach(member -> values.add(new Value.OfLong(member)));
        return Optional.of(values);
    }

    public RuntimeFilter union(RuntimeFilter other) {
        if (isEmpty() || other.isEmpty()) {
            return isEmpty() ? other : this;
        }
        List<Value> both = values().flatMap(own ->
                        other.values().map(its -> few(Stream.concat(own.stream(), its.stream()))))
                .orElse(List.of());
        return new RuntimeFilter(
                Collections.min(List.of(min, other.min)),
                Collections.max(List.of(max, other.max)),
                KeySet.union(keys, other.keys),
                both);
    }

    /** The means for one thread to apply this filter. */
    public RuntimeFilterProbe newProbe() {
        return new RuntimeFilterProbe(isEmpty(), keys);
    }

    public RuntimeFilterData toProto() {
        RuntimeFilterData.Builder data =
                RuntimeFilterData.newBuilder().setMin(min.toProto()).setMax(max.toProto());
        listed.forEach(value -> data.addListed(value.toProto()));
        switch (keys) {
            case Bitmap(long firstWord, long[] words) ->
                data.setForm(RuntimeFilterData.Form.BITMAP)
                        .setFirstWord(firstWord)
                        .setWords(toBytes(words));
            case BloomFilter(long[] words) ->
                data.setForm(RuntimeFilterData.Form.BLOOM).setWords(toBytes(words));
            case KeySet.Everything _ -> {}
        }
        return data.build();
    }

    public static RuntimeFilter fromProto(RuntimeFilterData data) {
        long[] words = new long[data.getWords().size() / Long.BYTES];
        data.getWords()
                .asReadOnlyByteBuffer()
                .order(ByteOrder.LITTLE_ENDIAN)
                .asLongBuffer()
                .get(words);
        KeySet keys = switch (data.getForm()) {
            case BITMAP -> new Bitmap(data.getFirstWord(), words);
            case BLOOM -> new BloomFilter(words);
            case BOUNDS, UNRECOGNIZED -> new KeySet.Everything();
        };
        return new RuntimeFilter(
                Value.fromProto(data.getMin()),
                Value.fromProto(data.getMax()),
                keys,
                data.getListedList().stream().map(Value::fromProto).toList());
    }

    private static ByteString toBytes(long[] words) {
        ByteBuffer bytes = ByteBuffer.allocate(words.length * Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asLongBuffer().put(words);
        return ByteString.copyFrom(bytes);
    }
}
