package io.nyala.sql.tree;

import io.nyala.metadata.error.Position;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What ALTER TABLE or ALTER VIEW changes. */
public sealed interface Alteration {
    record RecoverPartitions() implements Alteration {}

    record AddPartitions(boolean ifNotExists, List<NewPartition> partitions) implements Alteration {}

    record DropPartitions(boolean ifExists, PartitionSpec partitions, boolean purge) implements Alteration {}

    record Rename(TableName name) implements Alteration {}

    record SetProperties(Map<String, String> properties) implements Alteration {}

    record UnsetProperties(boolean ifExists, List<String> keys) implements Alteration {}

    record NewPartition(PartitionSpec values, Optional<String> location) {}

    /** {@code PARTITION (year = 2024, month < 7)}. */
    record PartitionSpec(List<Expression> conditions, Position position) {}
}
