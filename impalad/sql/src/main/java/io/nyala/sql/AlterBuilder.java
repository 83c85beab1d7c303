package io.nyala.sql;

import static io.nyala.sql.TableClauses.properties;
import static io.nyala.sql.Tokens.identifier;
import static io.nyala.sql.Tokens.lastString;
import static io.nyala.sql.Tokens.position;
import static io.nyala.sql.Tokens.tableName;

import io.nyala.sql.grammar.ImpalaParser.AddColumnsContext;
import io.nyala.sql.grammar.ImpalaParser.AddPartitionsContext;
import io.nyala.sql.grammar.ImpalaParser.AlterColumnContext;
import io.nyala.sql.grammar.ImpalaParser.AlterContext;
import io.nyala.sql.grammar.ImpalaParser.AlterationContext;
import io.nyala.sql.grammar.ImpalaParser.ChangeColumnContext;
import io.nyala.sql.grammar.ImpalaParser.ChangeRangeContext;
import io.nyala.sql.grammar.ImpalaParser.ChangeSortByContext;
import io.nyala.sql.grammar.ImpalaParser.ChangeStorageContext;
import io.nyala.sql.grammar.ImpalaParser.CommentColumnContext;
import io.nyala.sql.grammar.ImpalaParser.DropColumnContext;
import io.nyala.sql.grammar.ImpalaParser.DropPartitionsContext;
import io.nyala.sql.grammar.ImpalaParser.ExecuteContext;
import io.nyala.sql.grammar.ImpalaParser.OwnerContext;
import io.nyala.sql.grammar.ImpalaParser.PartitionConditionsContext;
import io.nyala.sql.grammar.ImpalaParser.PropertiesContext;
import io.nyala.sql.grammar.ImpalaParser.PropertyKeysContext;
import io.nyala.sql.grammar.ImpalaParser.ReachContext;
import io.nyala.sql.grammar.ImpalaParser.RecoverPartitionsContext;
import io.nyala.sql.grammar.ImpalaParser.RenameContext;
import io.nyala.sql.grammar.ImpalaParser.ReplaceColumnsContext;
import io.nyala.sql.grammar.ImpalaParser.RowFormatContext;
import io.nyala.sql.grammar.ImpalaParser.SetCachingContext;
import io.nyala.sql.grammar.ImpalaParser.SetFileFormatContext;
import io.nyala.sql.grammar.ImpalaParser.SetLocationContext;
import io.nyala.sql.grammar.ImpalaParser.SetOwnerContext;
import io.nyala.sql.grammar.ImpalaParser.SetPartitionSpecContext;
import io.nyala.sql.grammar.ImpalaParser.SetPropertiesContext;
import io.nyala.sql.grammar.ImpalaParser.SetRowFormatContext;
import io.nyala.sql.grammar.ImpalaParser.SetSerdePropertiesContext;
import io.nyala.sql.grammar.ImpalaParser.StorageChangeContext;
import io.nyala.sql.grammar.ImpalaParser.UnsetPropertiesContext;
import io.nyala.sql.grammar.ImpalaParser.UnsetSerdePropertiesContext;
import io.nyala.sql.tree.Alteration;
import io.nyala.sql.tree.FormatClauses;
import io.nyala.sql.tree.Statement;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Builds the syntax tree of ALTER TABLE, and of the same forms of ALTER VIEW. */
final class AlterBuilder {
    private final ExpressionBuilder expressions;
    private final ColumnBuilder columns;

    AlterBuilder(QueryBuilder queries, Nesting nesting) {
        this.expressions = new ExpressionBuilder(queries, nesting);
        this.columns = new ColumnBuilder(new TypeBuilder(nesting), expressions);
    }

    Statement alter(AlterContext alter) {
        return new Statement.Alter(
                tableName(alter.qualifiedName()), alter.VIEW() != null, alteration(alter.alteration()));
    }

    private Alteration alteration(AlterationContext context) {
        return switch (context) {
            case RecoverPartitionsContext _ -> new Alteration.RecoverPartitions();
            case AddPartitionsContext add ->
                new Alteration.AddPartitions(
                        add.ifNotExists() != null,
                        add.newPartition().stream()
                                .map(partition -> new Alteration.NewPartition(
                                        spec(partition.partitionConditions()),
                                        lastString(partition.location()),
                                        Optional.ofNullable(partition.caching()).map(TableClauses::caching)))
                                .toList());
            case DropPartitionsContext drop ->
                new Alteration.DropPartitions(
                        drop.ifExists() != null,
                        drop.partitionConditions().stream().map(this::spec).toList(),
                        drop.PURGE() != null);
            case SetOwnerContext set -> owner(set.owner());
            case CommentColumnContext set ->
                new Alteration.CommentColumn(
                        identifier(set.identifier()), lastString(set.comment()).orElseThrow());
            case RenameContext rename -> new Alteration.Rename(tableName(rename.qualifiedName()));
            case SetPropertiesContext set ->
                set.partitionConditions() == null
                        ? new Alteration.SetProperties(properties(set.properties()))
                        : new Alteration.ChangeStorage(
                                Optional.of(spec(set.partitionConditions())),
                                new Alteration.SetPartitionProperties(properties(set.properties())));
            case UnsetPropertiesContext unset ->
                new Alteration.UnsetProperties(unset.ifExists() != null, keys(unset.propertyKeys()));
            case ChangeStorageContext change ->
                new Alteration.ChangeStorage(
                        Optional.ofNullable(change.partitionConditions()).map(this::spec),
                        storageChange(change.storageChange()));
            case AddColumnsContext add ->
                new Alteration.AddColumns(
                        add.ifNotExists() != null,
                        add.COLUMN() == null
                                ? columns.columns(add.columnDefinitions())
                                : List.of(columns.column(add.columnDefinition())),
                        restricts(add.reach()));
            case ReplaceColumnsContext replace ->
                new Alteration.ReplaceColumns(columns.columns(replace.columnDefinitions()), restricts(replace.reach()));
            case ChangeColumnContext change ->
                new Alteration.ChangeColumn(
                        identifier(change.identifier()),
                        columns.column(change.columnDefinition()),
                        restricts(change.reach()));
            case DropColumnContext drop -> new Alteration.DropColumn(identifier(drop.identifier()));
            case ChangeSortByContext sort -> new Alteration.ChangeSortBy(TableClauses.sortBy(sort.sortColumns()));
            case AlterColumnContext alter -> columns.alteration(alter);
            case SetPartitionSpecContext set ->
                new Alteration.SetPartitionSpec(PartitioningBuilder.spec(set.partitionSpec()));
            case ChangeRangeContext change ->
                new Alteration.ChangeRange(
                        change.ADD() != null,
                        change.ifNotExists() != null || change.ifExists() != null,
                        new PartitioningBuilder(expressions).range(change.keyRange()));
            case ExecuteContext execute ->
                new Alteration.Execute(identifier(execute.identifier()), expressions.all(execute.expression()));
            default -> throw Tokens.unhandled(context);
        };
    }

    private static Alteration.StorageChange storageChange(StorageChangeContext context) {
        return switch (context) {
            case SetCachingContext set -> new Alteration.SetCaching(TableClauses.caching(set.caching()));
            case SetLocationContext set ->
                new Alteration.SetLocation(lastString(set.location()).orElseThrow());
            case SetFileFormatContext set ->
                new Alteration.SetFormat(
                        TableClauses.format(Optional.of(set.fileFormat()), Optional.ofNullable(set.serde)), Map.of());
            case SetRowFormatContext set -> rowFormat(set.rowFormat(), Optional.ofNullable(set.properties()));
            case SetSerdePropertiesContext set ->
                new Alteration.SetFormat(FormatClauses.NONE, properties(set.properties()));
            case UnsetSerdePropertiesContext unset ->
                new Alteration.UnsetSerdeProperties(unset.ifExists() != null, keys(unset.propertyKeys()));
            default -> throw Tokens.unhandled(context);
        };
    }

    private static Alteration.StorageChange rowFormat(RowFormatContext format, Optional<PropertiesContext> listed) {
        Map<String, String> properties = TableClauses.serdeProperties(Optional.of(format), listed);
        return format.serde == null
                ? new Alteration.SetDelimiters(properties)
                : new Alteration.SetFormat(
                        TableClauses.format(Optional.empty(), Optional.of(format.serde)), properties);
    }

    private static boolean restricts(@Nullable ReachContext reach) {
        return reach != null && reach.RESTRICT() != null;
    }

    static Alteration.SetOwner owner(OwnerContext owner) {
        return new Alteration.SetOwner(Tokens.nameAsTyped(owner.stop), owner.ROLE() != null);
    }

    static List<String> keys(PropertyKeysContext context) {
        return context.keys.stream().map(Tokens::string).toList();
    }

    Alteration.PartitionSpec spec(PartitionConditionsContext context) {
        return new Alteration.PartitionSpec(expressions.all(context.expression()), position(context.start));
    }
}
