package io.nyala.metadata.table;

import io.nyala.proto.SourceProto.Condition;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Partitions that can be narrowed down by their values before the dear step of loading them.
 *
 * @param conditions that all wanted rows meet, by which a table's source may leave out files
 */
public record PartitionChoice(List<PartitionKey> keys, List<Condition> conditions, Loader loader) {
    /** Gives the partitions of some of the keys, with their files. */
    @FunctionalInterface
    public interface Loader {
        List<PartitionDescriptor> load(List<PartitionKey> keys, List<Condition> conditions);
    }

    public PartitionChoice {
        keys = List.copyOf(keys);
        conditions = List.copyOf(conditions);
    }

    /** A choice that has no use for conditions. */
    public PartitionChoice(List<PartitionKey> keys, Function<List<PartitionKey>, List<PartitionDescriptor>> loader) {
        this(keys, List.of(), (chosen, _) -> loader.apply(chosen));
    }

    /** Partitions that are at hand. Several may have the same values. */
    public static PartitionChoice of(List<PartitionDescriptor> partitions) {
        return new PartitionChoice(
                IntStream.range(0, partitions.size())
                        .mapToObj(i -> new PartitionKey(partitions.get(i).values(), i))
                        .toList(),
                keys -> keys.stream()
                        .map(key -> partitions.get((int) key.version()))
                        .toList());
    }

    public PartitionChoice narrowedTo(List<PartitionKey> some) {
        return new PartitionChoice(some, conditions, loader);
    }

    public PartitionChoice meeting(List<Condition> others) {
        return new PartitionChoice(keys, others, loader);
    }

    /** The same choice, whose partitions are changed when they are loaded. */
    public PartitionChoice changing(UnaryOperator<List<PartitionDescriptor>> change) {
        return new PartitionChoice(keys, conditions, (chosen, wanted) -> change.apply(loader.load(chosen, wanted)));
    }

    public List<PartitionDescriptor> load() {
        return loader.load(keys, conditions);
    }
}
