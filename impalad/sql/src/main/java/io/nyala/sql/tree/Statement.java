package io.nyala.sql.tree;

import io.nyala.metadata.error.Position;
import io.nyala.metadata.table.FileSelection;
import io.nyala.metadata.type.SqlType;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One SQL statement: a {@link Query}, or one of the records here. */
public sealed interface Statement
        permits Query,
                Insert,
                Modification,
                Statement.Explain,
                Statement.ExplainAnalyze,
                AccessStatement,
                Statement.Use,
                Statement.ShowOptions,
                Statement.SetOption,
                Statement.UnsetOption,
                Statement.ShowDatabases,
                Statement.ShowTables,
                StatisticsStatement,
                Statement.Describe,
                Statement.DescribeFiles,
                Statement.CreateDatabase,
                Statement.DropDatabase,
                Statement.CreateTable,
                Statement.CreateTableLike,
                Statement.CreateTableLikeFile,
                Statement.CreateTableAs,
                Statement.Alter,
                ViewStatement,
                SchemaStatement,
                FunctionStatement,
                Statement.DropTable,
                Statement.LoadData,
                Statement.Truncate,
                Statement.Refresh,
                Statement.InvalidateMetadata,
                Statement.KillQuery,
                Statement.ShutDown {

    /** Of a query, a change of rows or a CREATE TABLE AS SELECT. */
    record Explain(Statement subject) implements Statement {}

    /** Runs such a statement, and shows its plan with what each operator did. */
    record ExplainAnalyze(Statement subject) implements Statement {}

    record Use(Identifier database) implements Statement {}

    /** {@code SET} or {@code SET ALL}. */
    record ShowOptions(boolean all) implements Statement {}

    /** {@code SET name=value}. The value keeps its case, and loses its quotes. */
    record SetOption(Identifier name, String value) implements Statement {}

    /** {@code UNSET name} or, without a name, {@code UNSET ALL}. */
    record UnsetOption(Optional<Identifier> name) implements Statement {}

    record ShowDatabases(Optional<String> pattern) implements Statement {}

    record ShowTables(Optional<Identifier> database, Optional<String> pattern) implements Statement {}

    /** A table, or a nested column of one at any depth. */
    record Describe(List<String> path, Position position) implements Statement {}

    record DescribeFiles(FileSelection selection, Position position) implements Statement {}

    record CreateDatabase(
            Identifier name,
            boolean ifNotExists,
            Optional<String> comment,
            Optional<String> location,
            Optional<String> managedLocation,
            Map<String, String> properties)
            implements Statement {}

    record DropDatabase(Identifier name, boolean ifExists, boolean cascade) implements Statement {}

    /**
     * {@code CREATE TABLE} with a list of columns.
     *
     * @param serdeProperties those that are listed, and those that ROW FORMAT stands for
     */
    record CreateTable(
            TableName name,
            boolean external,
            boolean ifNotExists,
            List<ColumnDefinition> columns,
            List<ColumnDefinition> partitionColumns,
            Optional<String> comment,
            FormatClauses format,
            Optional<String> location,
            Map<String, String> properties,
            Map<String, String> serdeProperties,
            Optional<SortBy> sortBy,
            List<TableKey> keys,
            Optional<Bucketing> bucketing,
            Optional<Caching> caching,
            Optional<Partitioning> partitioning)
            implements Statement {
        public CreateTable withColumns(List<ColumnDefinition> data, List<ColumnDefinition> partition) {
            return new CreateTable(
                    name,
                    external,
                    ifNotExists,
                    data,
                    partition,
                    comment,
                    format,
                    location,
                    properties,
                    serdeProperties,
                    sortBy,
                    keys,
                    bucketing,
                    caching,
                    partitioning);
        }
    }

    record SortBy(boolean zOrder, List<Identifier> columns) {}

    /** {@code table} has no columns, and its other clauses override what {@code model} has. */
    record CreateTableLike(CreateTable table, TableName model) implements Statement {}

    /** {@code table} has no data columns. {@code format} is the word after LIKE, which the parser does not check. */
    record CreateTableLikeFile(CreateTable table, Identifier format, String path) implements Statement {}

    /** {@code table} has no columns. {@code partitionNames} are those of the query's last columns. */
    record CreateTableAs(CreateTable table, List<Identifier> partitionNames, List<String> hints, Query query)
            implements Statement {}

    /** ALTER TABLE, or ALTER VIEW. */
    record Alter(TableName name, boolean view, Alteration alteration) implements Statement {}

    record ColumnDefinition(Identifier name, SqlType type, Optional<String> comment, Optional<ColumnOptions> options) {
        public ColumnDefinition(Identifier name, SqlType type, Optional<String> comment) {
            this(name, type, comment, Optional.empty());
        }
    }

    record DropTable(TableName name, boolean ifExists, boolean purge) implements Statement {}

    record LoadData(
            String path,
            Position pathPosition,
            boolean overwrite,
            TableName table,
            Optional<Alteration.PartitionSpec> partition)
            implements Statement {}

    record Truncate(TableName table, boolean ifExists) implements Statement {}

    record Refresh(TableName table, List<Alteration.PartitionSpec> partitions) implements Statement {}

    record InvalidateMetadata(Optional<TableName> table) implements Statement {}

    record KillQuery(String id, Position position) implements Statement {}

    /** @param address of the impalad, unless it is the coordinator itself */
    record ShutDown(Optional<String> address, Optional<Duration> deadline, Position position) implements Statement {}
}
