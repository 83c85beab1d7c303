package io.nyala.sql;

import static io.nyala.sql.Tokens.identifier;

import io.nyala.sql.grammar.ImpalaLexer;
import io.nyala.sql.grammar.ImpalaParser.ColumnDefinitionsContext;
import io.nyala.sql.grammar.ImpalaParser.ComputeStatsContext;
import io.nyala.sql.grammar.ImpalaParser.CreateDatabaseContext;
import io.nyala.sql.grammar.ImpalaParser.CreateTableContext;
import io.nyala.sql.grammar.ImpalaParser.DescribeContext;
import io.nyala.sql.grammar.ImpalaParser.DropDatabaseContext;
import io.nyala.sql.grammar.ImpalaParser.DropTableContext;
import io.nyala.sql.grammar.ImpalaParser.ExplainContext;
import io.nyala.sql.grammar.ImpalaParser.InvalidateMetadataContext;
import io.nyala.sql.grammar.ImpalaParser.OptionValueContext;
import io.nyala.sql.grammar.ImpalaParser.QualifiedNameContext;
import io.nyala.sql.grammar.ImpalaParser.QueryStatementContext;
import io.nyala.sql.grammar.ImpalaParser.RefreshContext;
import io.nyala.sql.grammar.ImpalaParser.SetOptionContext;
import io.nyala.sql.grammar.ImpalaParser.ShowDatabasesContext;
import io.nyala.sql.grammar.ImpalaParser.ShowOptionsContext;
import io.nyala.sql.grammar.ImpalaParser.ShowStatsContext;
import io.nyala.sql.grammar.ImpalaParser.ShowTablesContext;
import io.nyala.sql.grammar.ImpalaParser.StatementContext;
import io.nyala.sql.grammar.ImpalaParser.UnsetOptionContext;
import io.nyala.sql.grammar.ImpalaParser.UseContext;
import io.nyala.sql.tree.Statement;
import io.nyala.sql.tree.Statement.ColumnDefinition;
import io.nyala.sql.tree.TableName;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.antlr.v4.runtime.BufferedTokenStream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.misc.Interval;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;

/** Builds the syntax tree of a statement from its parse tree. */
final class StatementBuilder {
    private final QueryBuilder queries;
    private final TypeBuilder types;

    StatementBuilder(BufferedTokenStream tokens) {
        Nesting nesting = new Nesting();
        queries = new QueryBuilder(tokens, nesting);
        types = new TypeBuilder(nesting);
    }

    Statement statement(StatementContext context) {
        return switch (context) {
            case QueryStatementContext query -> queries.query(query.query());
            case ExplainContext explain -> new Statement.Explain(queries.query(explain.query()));
            case UseContext use -> new Statement.Use(identifier(use.identifier()));
            case ShowOptionsContext show -> new Statement.ShowOptions(show.ALL() != null);
            case SetOptionContext set ->
                new Statement.SetOption(identifier(set.identifier()), optionValue(set.optionValue()));
            case UnsetOptionContext unset ->
                new Statement.UnsetOption(
                        Optional.ofNullable(unset.identifier()).map(Tokens::identifier));
            case ShowDatabasesContext show -> new Statement.ShowDatabases(pattern(show.STRING()));
            case ShowTablesContext show ->
                new Statement.ShowTables(
                        Optional.ofNullable(show.identifier()).map(Tokens::identifier), pattern(show.STRING()));
            case ShowStatsContext show
            when show.TABLE() != null -> new Statement.ShowTableStats(tableName(show.qualifiedName()));
            case ShowStatsContext show -> new Statement.ShowColumnStats(tableName(show.qualifiedName()));
            case DescribeContext describe -> new Statement.Describe(tableName(describe.qualifiedName()));
            default -> definition(context);
        };
    }

    private Statement definition(StatementContext context) {
        return switch (context) {
            case CreateDatabaseContext create ->
                new Statement.CreateDatabase(
                        identifier(create.identifier()),
                        create.ifNotExists() != null,
                        lastString(create.comment()),
                        lastString(create.location()));
            case DropDatabaseContext drop ->
                new Statement.DropDatabase(
                        identifier(drop.identifier()), drop.ifExists() != null, drop.CASCADE() != null);
            case CreateTableContext create -> createTable(create);
            case DropTableContext drop ->
                new Statement.DropTable(tableName(drop.qualifiedName()), drop.ifExists() != null, drop.PURGE() != null);
            case RefreshContext refresh -> new Statement.Refresh(tableName(refresh.qualifiedName()));
            case InvalidateMetadataContext invalidate ->
                new Statement.InvalidateMetadata(
                        Optional.ofNullable(invalidate.qualifiedName()).map(StatementBuilder::tableName));
            case ComputeStatsContext compute -> new Statement.ComputeStats(tableName(compute.qualifiedName()));
            default -> throw Tokens.unhandled(context);
        };
    }

    private Statement createTable(CreateTableContext create) {
        Map<String, String> properties = new LinkedHashMap<>();
        create.property()
                .forEach(property -> properties.put(Tokens.string(property.key), Tokens.string(property.value)));
        return new Statement.CreateTable(
                tableName(create.qualifiedName()),
                create.EXTERNAL() != null,
                create.ifNotExists() != null,
                columns(create.columns),
                create.partitionColumns == null ? List.of() : columns(create.partitionColumns),
                lastString(create.comment()),
                Optional.ofNullable(create.format).map(Tokens::identifier),
                lastString(create.location()),
                Collections.unmodifiableMap(properties));
    }

    private List<ColumnDefinition> columns(ColumnDefinitionsContext context) {
        return context.columnDefinition().stream()
                .map(column -> new ColumnDefinition(
                        identifier(column.identifier()), types.type(column.type()), lastString(column.comment())))
                .toList();
    }

    /** A value without quotes, such as {@code Europe/Paris}, is taken as it was typed. */
    private static String optionValue(OptionValueContext value) {
        if (value.getChildCount() == 1 && value.start.getType() == ImpalaLexer.STRING) {
            return Tokens.string(value.start);
        }
        if (value.getChildCount() == 1 && value.start.getType() == ImpalaLexer.QUOTED_IDENTIFIER) {
            return Identifiers.unquote(value.start.getText());
        }
        return value.start
                .getInputStream()
                .getText(new Interval(value.start.getStartIndex(), value.stop.getStopIndex()));
    }

    private static TableName tableName(QualifiedNameContext context) {
        List<String> path = Tokens.path(context);
        if (path.size() > 2) {
            throw Tokens.syntaxError(
                    context.start, "expected `table` or `database.table`, but found `" + String.join(".", path) + "`");
        }
        Optional<String> database = path.size() == 2 ? Optional.of(path.getFirst()) : Optional.empty();
        return new TableName(database, path.getLast(), Tokens.position(context.start));
    }

    private static Optional<String> pattern(@Nullable TerminalNode string) {
        return Optional.ofNullable(string).map(present -> Tokens.string(present.getSymbol()));
    }

    private static Optional<String> lastString(@Nullable ParserRuleContext clause) {
        return Optional.ofNullable(clause).map(present -> Tokens.string(present.stop));
    }
}
