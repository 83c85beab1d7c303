package io.nyala.sql;

import static io.nyala.sql.Tokens.identifier;
import static io.nyala.sql.Tokens.lastString;
import static io.nyala.sql.Tokens.tableName;

import io.nyala.sql.grammar.ImpalaLexer;
import io.nyala.sql.grammar.ImpalaParser.AboutAccessContext;
import io.nyala.sql.grammar.ImpalaParser.AboutFunctionsContext;
import io.nyala.sql.grammar.ImpalaParser.AboutSchemaContext;
import io.nyala.sql.grammar.ImpalaParser.AboutStatisticsContext;
import io.nyala.sql.grammar.ImpalaParser.AlterContext;
import io.nyala.sql.grammar.ImpalaParser.AlterViewAsContext;
import io.nyala.sql.grammar.ImpalaParser.CreateDatabaseContext;
import io.nyala.sql.grammar.ImpalaParser.CreateTableContext;
import io.nyala.sql.grammar.ImpalaParser.CreateViewContext;
import io.nyala.sql.grammar.ImpalaParser.DescribeContext;
import io.nyala.sql.grammar.ImpalaParser.DescribeFilesContext;
import io.nyala.sql.grammar.ImpalaParser.DropDatabaseContext;
import io.nyala.sql.grammar.ImpalaParser.DropTableContext;
import io.nyala.sql.grammar.ImpalaParser.DropViewContext;
import io.nyala.sql.grammar.ImpalaParser.ExplainContext;
import io.nyala.sql.grammar.ImpalaParser.InvalidateMetadataContext;
import io.nyala.sql.grammar.ImpalaParser.KillQueryContext;
import io.nyala.sql.grammar.ImpalaParser.LoadDataContext;
import io.nyala.sql.grammar.ImpalaParser.OptionValueContext;
import io.nyala.sql.grammar.ImpalaParser.QueryContext;
import io.nyala.sql.grammar.ImpalaParser.QueryStatementContext;
import io.nyala.sql.grammar.ImpalaParser.RefreshContext;
import io.nyala.sql.grammar.ImpalaParser.SetOptionContext;
import io.nyala.sql.grammar.ImpalaParser.ShowDatabasesContext;
import io.nyala.sql.grammar.ImpalaParser.ShowOptionsContext;
import io.nyala.sql.grammar.ImpalaParser.ShowTablesContext;
import io.nyala.sql.grammar.ImpalaParser.ShowViewsContext;
import io.nyala.sql.grammar.ImpalaParser.ShutDownContext;
import io.nyala.sql.grammar.ImpalaParser.StatementContext;
import io.nyala.sql.grammar.ImpalaParser.TruncateContext;
import io.nyala.sql.grammar.ImpalaParser.UnsetOptionContext;
import io.nyala.sql.grammar.ImpalaParser.UseContext;
import io.nyala.sql.tree.Statement;
import io.nyala.sql.tree.ViewStatement;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.antlr.v4.runtime.BufferedTokenStream;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;

/** Builds the syntax tree of a statement from its parse tree. */
final class StatementBuilder {
    private final QueryBuilder queries;
    private final TableBuilder tables;
    private final AlterBuilder alterations;
    private final FunctionBuilder functions;
    private final InsertBuilder inserts;
    private final ModificationBuilder modifications;
    private final ExpressionBuilder expressions;
    private final StatisticsBuilder statistics;

    StatementBuilder(BufferedTokenStream tokens) {
        Nesting nesting = new Nesting();
        queries = new QueryBuilder(tokens, nesting);
        tables = new TableBuilder(queries, nesting);
        alterations = new AlterBuilder(queries, nesting);
        functions = new FunctionBuilder(nesting);
        inserts = new InsertBuilder(queries, nesting);
        modifications = new ModificationBuilder(queries, nesting);
        expressions = new ExpressionBuilder(queries, nesting);
        statistics = new StatisticsBuilder(queries, nesting);
    }

    /** Of the statement that has been built. */
    List<String> warnings() {
        return queries.hints().warnings();
    }

    Statement statement(StatementContext context) {
        return switch (context) {
            case QueryStatementContext query -> queryOrChange(query.query());
            case ExplainContext explain -> explain(queryOrChange(explain.query()), explain.ANALYZE());
            case AboutAccessContext about -> AccessBuilder.statement(about.accessStatement());
            case CreateTableContext create when create.EXPLAIN() != null -> explainCreate(create);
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
            case ShowViewsContext show ->
                new ViewStatement.Show(
                        Optional.ofNullable(show.identifier()).map(Tokens::identifier), pattern(show.STRING()));
            case AboutStatisticsContext about -> statistics.statement(about.statisticsStatement());
            case DescribeContext describe ->
                new Statement.Describe(
                        Tokens.path(describe.qualifiedName()), Tokens.position(describe.qualifiedName().start));
            case DescribeFilesContext describe ->
                new Statement.DescribeFiles(
                        TableFunctions.selection(describe.tableFunction()),
                        Tokens.position(describe.tableFunction().start));
            default -> definition(context);
        };
    }

    private Statement queryOrChange(QueryContext context) {
        if (context.change() == null) {
            return queries.query(context);
        }
        return context.change().insert() == null ? modifications.modification(context) : inserts.insert(context);
    }

    private Statement explainCreate(CreateTableContext create) {
        if (create.query() == null) {
            throw Tokens.syntaxError(create.start, "a CREATE TABLE has a plan to explain only with AS SELECT");
        }
        return explain(tables.createTable(create), create.ANALYZE());
    }

    private static Statement explain(Statement subject, @Nullable TerminalNode analyze) {
        return analyze == null ? new Statement.Explain(subject) : new Statement.ExplainAnalyze(subject);
    }

    private Statement definition(StatementContext context) {
        return switch (context) {
            case CreateDatabaseContext create ->
                new Statement.CreateDatabase(
                        identifier(create.identifier()),
                        create.ifNotExists() != null,
                        lastString(create.comment()),
                        lastString(create.location()),
                        lastString(create.managedLocation()),
                        TableClauses.properties(create.properties()));
            case DropDatabaseContext drop ->
                new Statement.DropDatabase(
                        identifier(drop.identifier()), drop.ifExists() != null, drop.CASCADE() != null);
            case CreateTableContext create -> tables.createTable(create);
            case CreateViewContext create -> tables.createView(create);
            case AlterViewAsContext alter -> tables.redefineView(alter);
            case AlterContext alter -> alterations.alter(alter);
            case AboutSchemaContext about -> SchemaBuilder.statement(about.schemaStatement(), expressions);
            case DropViewContext drop ->
                new ViewStatement.Drop(tableName(drop.qualifiedName()), drop.ifExists() != null);
            case DropTableContext drop ->
                new Statement.DropTable(tableName(drop.qualifiedName()), drop.ifExists() != null, drop.PURGE() != null);
            case LoadDataContext load ->
                new Statement.LoadData(
                        Tokens.string(load.STRING().getSymbol()),
                        Tokens.position(load.STRING().getSymbol()),
                        load.OVERWRITE() != null,
                        tableName(load.qualifiedName()),
                        Optional.ofNullable(load.partitionConditions()).map(alterations::spec));
            case TruncateContext truncate ->
                new Statement.Truncate(tableName(truncate.qualifiedName()), truncate.ifExists() != null);
            case AboutFunctionsContext about -> functions.statement(about.functionStatement());
            case RefreshContext refresh ->
                new Statement.Refresh(
                        tableName(refresh.qualifiedName()),
                        refresh.partitionConditions().stream()
                                .map(alterations::spec)
                                .toList());
            case KillQueryContext kill -> new Statement.KillQuery(Tokens.string(kill.stop), Tokens.position(kill.stop));
            case ShutDownContext shutDown ->
                new Statement.ShutDown(
                        Optional.ofNullable(shutDown.STRING()).map(address -> Tokens.string(address.getSymbol())),
                        Optional.ofNullable(shutDown.NUMBER()).map(StatementBuilder::seconds),
                        Tokens.position(shutDown.start));
            case InvalidateMetadataContext invalidate ->
                new Statement.InvalidateMetadata(
                        Optional.ofNullable(invalidate.qualifiedName()).map(Tokens::tableName));
            default -> throw Tokens.unhandled(context);
        };
    }

    /** A value without quotes, such as {@code Europe/Paris}, is taken as it was typed. */
    private static String optionValue(OptionValueContext value) {
        if (value.getChildCount() == 1 && value.start.getType() == ImpalaLexer.STRING) {
            return Tokens.string(value.start);
        }
        if (value.getChildCount() == 1 && value.start.getType() == ImpalaLexer.QUOTED_IDENTIFIER) {
            return Identifiers.unquote(value.start.getText());
        }
        return Tokens.text(value);
    }

    private static Optional<String> pattern(@Nullable TerminalNode string) {
        return Optional.ofNullable(string).map(present -> Tokens.string(present.getSymbol()));
    }

    private static Duration seconds(TerminalNode number) {
        if (!number.getText().matches("\\d{1,9}")) {
            throw Tokens.syntaxError(number.getSymbol(), "expected a whole number of seconds, of at most 9 digits");
        }
        return Duration.ofSeconds(Long.parseLong(number.getText()));
    }
}
