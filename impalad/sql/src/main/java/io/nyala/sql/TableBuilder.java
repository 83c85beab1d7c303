package io.nyala.sql;

import static io.nyala.sql.TableClauses.properties;
import static io.nyala.sql.Tokens.identifier;
import static io.nyala.sql.Tokens.lastString;
import static io.nyala.sql.Tokens.position;
import static io.nyala.sql.Tokens.tableName;

import io.nyala.sql.grammar.ImpalaParser.AlterViewAsContext;
import io.nyala.sql.grammar.ImpalaParser.ClusteredByContext;
import io.nyala.sql.grammar.ImpalaParser.CreateTableContext;
import io.nyala.sql.grammar.ImpalaParser.CreateViewContext;
import io.nyala.sql.grammar.ImpalaParser.LikeFileContext;
import io.nyala.sql.grammar.ImpalaParser.LikeTableContext;
import io.nyala.sql.grammar.ImpalaParser.PartitionByContext;
import io.nyala.sql.grammar.ImpalaParser.PartitionedByContext;
import io.nyala.sql.grammar.ImpalaParser.PartitionedBySpecContext;
import io.nyala.sql.grammar.ImpalaParser.QueryContext;
import io.nyala.sql.grammar.ImpalaParser.SerdePropertiesContext;
import io.nyala.sql.grammar.ImpalaParser.SortByContext;
import io.nyala.sql.grammar.ImpalaParser.StoredAsContext;
import io.nyala.sql.grammar.ImpalaParser.TableCachingContext;
import io.nyala.sql.grammar.ImpalaParser.TableClauseContext;
import io.nyala.sql.grammar.ImpalaParser.TableCommentContext;
import io.nyala.sql.grammar.ImpalaParser.TableElementContext;
import io.nyala.sql.grammar.ImpalaParser.TableKeyContext;
import io.nyala.sql.grammar.ImpalaParser.TableLocationContext;
import io.nyala.sql.grammar.ImpalaParser.TablePropertiesContext;
import io.nyala.sql.grammar.ImpalaParser.TableRowFormatContext;
import io.nyala.sql.grammar.ImpalaParser.ViewColumnsContext;
import io.nyala.sql.tree.Partitioning;
import io.nyala.sql.tree.Statement;
import io.nyala.sql.tree.ViewStatement;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds the syntax tree of the statements that define tables and views. */
final class TableBuilder {
    private final QueryBuilder queries;
    private final ColumnBuilder columns;
    private final PartitioningBuilder partitionings;

    TableBuilder(QueryBuilder queries, Nesting nesting) {
        this.queries = queries;
        ExpressionBuilder expressions = new ExpressionBuilder(queries, nesting);
        this.columns = new ColumnBuilder(new TypeBuilder(nesting), expressions);
        this.partitionings = new PartitioningBuilder(expressions);
    }

    Statement createTable(CreateTableContext create) {
        Optional<PartitionedByContext> partitioning = clause(create, PartitionedByContext.class);
        Optional<LikeTableContext> like = clause(create, LikeTableContext.class);
        Optional<LikeFileContext> likeFile = clause(create, LikeFileContext.class);
        checkColumnSource(create, like.isPresent(), likeFile.isPresent());
        partitioning.ifPresent(clause -> checkPartitioning(clause, create, like.isPresent()));
        List<TableElementContext> elements = create.tableElements() == null
                ? List.of()
                : create.tableElements().tableElement();
        Optional<ClusteredByContext> clustering = clause(create, ClusteredByContext.class);
        Statement.CreateTable table = new Statement.CreateTable(
                tableName(create.qualifiedName()),
                create.EXTERNAL() != null,
                create.ifNotExists() != null,
                elements.stream()
                        .filter(element -> element.columnDefinition() != null)
                        .map(element -> columns.apartFromKey(element.columnDefinition()))
                        .toList(),
                partitioning
                        .map(clause -> columns.columns(clause.columnDefinitions()))
                        .orElse(List.of()),
                clause(create, TableCommentContext.class).flatMap(Tokens::lastString),
                TableClauses.ofNewTable(
                        clause(create, StoredAsContext.class),
                        clause(create, TableRowFormatContext.class).map(clause -> clause.rowFormat().serde)),
                clause(create, TableLocationContext.class).flatMap(Tokens::lastString),
                clause(create, TablePropertiesContext.class)
                        .map(clause -> properties(clause.properties()))
                        .orElse(Map.of()),
                serdeProperties(create),
                clause(create, SortByContext.class)
                        .map(SortByContext::sortColumns)
                        .or(() -> clustering.map(ClusteredByContext::sortColumns))
                        .map(TableClauses::sortBy),
                Stream.concat(
                                elements.stream().flatMap(element -> TableLayoutClauses.key(element).stream()),
                                clause(create, TableKeyContext.class).map(TableLayoutClauses::key).stream())
                        .toList(),
                clustering.map(TableLayoutClauses::bucketing),
                clause(create, TableCachingContext.class).map(clause -> TableClauses.caching(clause.caching())),
                sourcePartitioning(create));
        if (like.isPresent()) {
            return new Statement.CreateTableLike(table, tableName(like.get().qualifiedName()));
        }
        if (likeFile.isPresent()) {
            return new Statement.CreateTableLikeFile(
                    table, identifier(likeFile.get().identifier()), Tokens.string(likeFile.get().stop));
        }
        if (create.query() == null) {
            return table;
        }
        return new Statement.CreateTableAs(
                table,
                partitioning
                        .map(clause -> Tokens.identifiers(clause.identifierList()))
                        .orElse(List.of()),
                queries.hints()
                        .between(create.start, create.TABLE().getSymbol(), create.bracketHints(), Hints.Place.WRITE),
                queries.query(create.query()));
    }

    private Optional<Partitioning> sourcePartitioning(CreateTableContext create) {
        List<TableClauseContext> found = create.tableClause().stream()
                .filter(clause -> clause instanceof PartitionedByContext
                        || clause instanceof PartitionedBySpecContext
                        || clause instanceof PartitionByContext)
                .toList();
        if (found.size() > 1) {
            throw Tokens.syntaxError(found.get(1).start, "the table has such a clause already");
        }
        return clause(create, PartitionedBySpecContext.class)
                .<Partitioning>map(clause -> PartitioningBuilder.spec(clause.partitionSpec()))
                .or(() -> clause(create, PartitionByContext.class).map(partitionings::levels));
    }

    private static void checkColumnSource(CreateTableContext create, boolean like, boolean likeFile) {
        int sources = (create.tableElements() != null ? 1 : 0)
                + (like ? 1 : 0)
                + (likeFile ? 1 : 0)
                + (create.query() != null ? 1 : 0);
        if (sources > 1) {
            throw Tokens.syntaxError(
                    create.qualifiedName().start,
                    "a new table takes only one of a list of columns, LIKE and AS SELECT");
        }
    }

    private static void checkPartitioning(PartitionedByContext clause, CreateTableContext create, boolean like) {
        if (like) {
            throw Tokens.syntaxError(clause.start, "a table made with LIKE is partitioned as its model is");
        }
        if (create.query() != null && clause.identifierList() == null) {
            throw Tokens.syntaxError(clause.start, "with AS SELECT, PARTITIONED BY takes names without types");
        }
        if (create.query() == null && clause.identifierList() != null) {
            throw Tokens.syntaxError(clause.start, "each partition column needs a type");
        }
    }

    private static <T extends TableClauseContext> Optional<T> clause(CreateTableContext create, Class<T> kind) {
        List<T> found = create.getRuleContexts(kind);
        if (found.size() > 1) {
            throw Tokens.syntaxError(found.get(1).start, "the table has such a clause already");
        }
        return found.stream().findFirst();
    }

    private static Map<String, String> serdeProperties(CreateTableContext create) {
        return TableClauses.serdeProperties(
                clause(create, TableRowFormatContext.class).map(TableRowFormatContext::rowFormat),
                clause(create, SerdePropertiesContext.class).map(SerdePropertiesContext::properties));
    }

    Statement createView(CreateViewContext create) {
        if (create.REPLACE() != null && create.ifNotExists() != null) {
            throw Tokens.syntaxError(create.ifNotExists().start, "OR REPLACE and IF NOT EXISTS exclude each other");
        }
        return new ViewStatement.Create(
                tableName(create.qualifiedName()),
                create.ifNotExists() != null,
                create.REPLACE() != null,
                lastString(create.comment()),
                properties(create.properties()),
                definition(create.viewColumns(), create.query()));
    }

    Statement redefineView(AlterViewAsContext alter) {
        return new ViewStatement.Redefine(
                tableName(alter.qualifiedName()), definition(alter.viewColumns(), alter.query()));
    }

    private ViewStatement.Definition definition(@Nullable ViewColumnsContext columns, QueryContext query) {
        return new ViewStatement.Definition(
                columns == null
                        ? List.of()
                        : columns.viewColumn().stream()
                                .map(column -> new ViewStatement.Column(
                                        identifier(column.identifier()), lastString(column.comment())))
                                .toList(),
                queries.query(query),
                Tokens.text(query),
                position(query.start));
    }
}
