package io.nyala.sql.tree;

import io.nyala.metadata.error.Position;
import java.util.List;
import java.util.Optional;

/** The ways to divide a table that only its source understands. */
public sealed interface Partitioning {
    Position position();

    /** Iceberg's {@code PARTITIONED BY SPEC}. */
    record Spec(List<Transform> transforms, Position position) implements Partitioning {}

    /** Kudu's {@code PARTITION BY}. A level without columns takes those of the primary key. */
    record Levels(List<Hash> hashes, Optional<Ranges> ranges, Position position) implements Partitioning {}

    record Transform(String name, Identifier column, Optional<Integer> width) {}

    record Hash(List<Identifier> columns, int partitions) {}

    record Ranges(List<Identifier> columns, List<Range> ranges) {}

    record Range(Bound lower, Bound upper) {}

    /** A value for each column, or none if the range is open at this end. */
    record Bound(List<Expression> values, boolean included) {
        public static final Bound OPEN = new Bound(List.of(), false);
    }
}
