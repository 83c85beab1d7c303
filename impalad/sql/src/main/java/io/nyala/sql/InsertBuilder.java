package io.nyala.sql;

import static io.nyala.sql.Tokens.position;

import io.nyala.sql.grammar.ImpalaParser.InsertContext;
import io.nyala.sql.grammar.ImpalaParser.QueryContext;
import io.nyala.sql.tree.Insert;
import io.nyala.sql.tree.Query;
import java.util.List;
import java.util.Optional;
import org.antlr.v4.runtime.Token;

/** Builds the syntax tree of INSERT and UPSERT. */
final class InsertBuilder {
    private final QueryBuilder queries;
    private final ExpressionBuilder expressions;

    InsertBuilder(QueryBuilder queries, Nesting nesting) {
        this.queries = queries;
        this.expressions = new ExpressionBuilder(queries, nesting);
    }

    Insert insert(QueryContext whole) {
        InsertContext insert = whole.change().insert();
        if (insert.UPSERT() != null && insert.OVERWRITE() != null) {
            throw Tokens.syntaxError(insert.OVERWRITE().getSymbol(), "expected INTO");
        }
        if (insert.query() == null && insert.columns == null) {
            throw Tokens.syntaxError(insert.stop, "expected a query or VALUES after this");
        }
        List<Query.NamedQuery> with =
                whole.namedQuery().stream().map(queries::namedQuery).toList();
        return new Insert(
                Tokens.tableName(insert.qualifiedName()),
                insert.OVERWRITE() != null,
                insert.UPSERT() != null,
                Optional.ofNullable(insert.columns)
                        .map(_ -> insert.identifier().stream()
                                .map(Tokens::identifier)
                                .toList()),
                insert.partitionKey().stream()
                        .map(key -> new Insert.PartitionKey(
                                Tokens.identifier(key.identifier()), expressions.optional(key.expression())))
                        .toList(),
                hints(insert),
                Optional.ofNullable(insert.query())
                        .map(queries::query)
                        .map(query -> new Query(with, query, Query.Ordering.NONE, query.position())),
                position(insert.start));
    }

    private List<String> hints(InsertContext insert) {
        Token end = insert.query() == null ? insert.stop : insert.query().start;
        return queries.hints().between(insert.start, end, insert.bracketHints(), Hints.Place.WRITE);
    }
}
