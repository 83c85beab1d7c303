package io.nyala.sql.tree;

import io.nyala.metadata.error.Position;
import io.nyala.sql.tree.Statement.ColumnDefinition;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What ALTER TABLE or ALTER VIEW changes. */
public sealed interface Alteration {
    record RecoverPartitions() implements Alteration {}

    record AddPartitions(boolean ifNotExists, List<NewPartition> partitions) implements Alteration {}

    record DropPartitions(boolean ifExists, List<PartitionSpec> partitions, boolean purge) implements Alteration {}

    record Rename(TableName name) implements Alteration {}

    /** Unlike other names, an owner's keeps its case. */
    record SetOwner(String name, boolean role) implements Alteration, SchemaStatement.DatabaseChange {}

    /** Of a column of a table or a view. An empty comment is none. */
    record CommentColumn(Identifier name, String comment) implements Alteration {}

    record SetProperties(Map<String, String> properties) implements Alteration {}

    record UnsetProperties(boolean ifExists, List<String> keys) implements Alteration {}

    /** A change to how the table, or the partitions that meet the conditions, are stored. */
    record ChangeStorage(Optional<PartitionSpec> partitions, StorageChange change) implements Alteration {}

    /** With {@code restrict}, here and below, the partitions keep their columns. */
    record AddColumns(boolean ifNotExists, List<ColumnDefinition> columns, boolean restrict) implements Alteration {}

    record ReplaceColumns(List<ColumnDefinition> columns, boolean restrict) implements Alteration {}

    record ChangeColumn(Identifier name, ColumnDefinition column, boolean restrict) implements Alteration {}

    /** {@code ALTER COLUMN … SET}. DROP DEFAULT sets a default of NULL. */
    record SetColumnOptions(Identifier name, Optional<String> comment, ColumnOptions options) implements Alteration {}

    record DropColumn(Identifier name) implements Alteration {}

    record ChangeSortBy(Statement.SortBy sortBy) implements Alteration {}

    /** A change that only a table's source understands. */
    sealed interface OfSource extends Alteration {}

    record SetPartitionSpec(Partitioning.Spec spec) implements OfSource {}

    /** ADD or DROP RANGE PARTITION. It is {@code conditional} with IF [NOT] EXISTS. */
    record ChangeRange(boolean add, boolean conditional, Partitioning.Range range) implements OfSource {}

    record Execute(Identifier procedure, List<Expression> arguments) implements OfSource {}

    sealed interface StorageChange {}

    record SetCaching(Caching caching) implements StorageChange {}

    record SetLocation(String location) implements StorageChange {}

    /** SET FILEFORMAT, SET SERDE or SET SERDEPROPERTIES. */
    record SetFormat(FormatClauses format, Map<String, String> serdeProperties) implements StorageChange {}

    /** SET ROW FORMAT DELIMITED. */
    record SetDelimiters(Map<String, String> serdeProperties) implements StorageChange {}

    record UnsetSerdeProperties(boolean ifExists, List<String> keys) implements StorageChange {}

    /** SET TBLPROPERTIES of partitions. */
    record SetPartitionProperties(Map<String, String> properties) implements StorageChange {}

    record NewPartition(PartitionSpec values, Optional<String> location, Optional<Caching> caching) {}

    /** {@code PARTITION (year = 2024, month < 7)}. */
    record PartitionSpec(List<Expression> conditions, Position position) {}
}
