package io.nyala.sql;

import static io.nyala.sql.Tokens.identifier;
import static io.nyala.sql.Tokens.lastString;
import static io.nyala.sql.Tokens.tableName;

import io.nyala.sql.grammar.ImpalaLexer;
import io.nyala.sql.grammar.ImpalaParser.AlterDatabaseContext;
import io.nyala.sql.grammar.ImpalaParser.CommentOnContext;
import io.nyala.sql.grammar.ImpalaParser.DatabaseChangeContext;
import io.nyala.sql.grammar.ImpalaParser.DescribeDatabaseContext;
import io.nyala.sql.grammar.ImpalaParser.DescribeFormattedContext;
import io.nyala.sql.grammar.ImpalaParser.DescribeHistoryContext;
import io.nyala.sql.grammar.ImpalaParser.QualifiedNameContext;
import io.nyala.sql.grammar.ImpalaParser.RepairTableContext;
import io.nyala.sql.grammar.ImpalaParser.SchemaStatementContext;
import io.nyala.sql.grammar.ImpalaParser.ShowCreateContext;
import io.nyala.sql.grammar.ImpalaParser.ShowRangesContext;
import io.nyala.sql.tree.Alteration;
import io.nyala.sql.tree.SchemaStatement;
import io.nyala.sql.tree.Statement;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Builds each {@link SchemaStatement}, and the statements that are other spellings of an ALTER. */
final class SchemaBuilder {
    private static final String COMMENT = "comment";

    private SchemaBuilder() {}

    static Statement statement(SchemaStatementContext context, ExpressionBuilder expressions) {
        return switch (context) {
            case AlterDatabaseContext alter ->
                new SchemaStatement.AlterDatabase(identifier(alter.identifier()), change(alter.databaseChange()));
            case CommentOnContext comment -> commentOn(comment);
            case RepairTableContext repair ->
                new Statement.Alter(
                        tableName(repair.qualifiedName()), /* view= */ false, new Alteration.RecoverPartitions());
            case DescribeDatabaseContext describe ->
                new SchemaStatement.DescribeDatabase(identifier(describe.identifier()), describe.detail != null);
            case DescribeFormattedContext describe ->
                new SchemaStatement.DescribeFormatted(tableName(describe.qualifiedName()));
            case ShowCreateContext show -> new SchemaStatement.ShowCreate(tableName(show.qualifiedName()));
            case DescribeHistoryContext describe ->
                new SchemaStatement.DescribeHistory(
                        tableName(describe.qualifiedName()),
                        Optional.ofNullable(describe.first).map(expressions::operand),
                        Optional.ofNullable(describe.last).map(expressions::operand));
            case ShowRangesContext show -> new SchemaStatement.ShowRangePartitions(tableName(show.qualifiedName()));
            default -> throw Tokens.unhandled(context);
        };
    }

    private static SchemaStatement.DatabaseChange change(DatabaseChangeContext change) {
        if (change.owner() != null) {
            return AlterBuilder.owner(change.owner());
        }
        if (change.properties() != null) {
            return new SchemaStatement.SetProperties(TableClauses.properties(change.properties()));
        }
        if (change.propertyKeys() != null) {
            return new SchemaStatement.UnsetProperties(
                    change.ifExists() != null, AlterBuilder.keys(change.propertyKeys()));
        }
        return new SchemaStatement.SetLocation(
                change.managedLocation() != null, lastString(change).orElseThrow());
    }

    private static Statement commentOn(CommentOnContext comment) {
        String text = comment.NULL() != null ? "" : Tokens.string(comment.text);
        QualifiedNameContext name = comment.qualifiedName();
        return switch (comment.kind.getType()) {
            case ImpalaLexer.COLUMN -> onColumn(name, text);
            case ImpalaLexer.TABLE, ImpalaLexer.VIEW ->
                new Statement.Alter(
                        tableName(name),
                        comment.VIEW() != null,
                        text.isEmpty()
                                ? new Alteration.UnsetProperties(/* ifExists= */ true, List.of(COMMENT))
                                : new Alteration.SetProperties(Map.of(COMMENT, text)));
            default -> onDatabase(name, text);
        };
    }

    private static Statement onDatabase(QualifiedNameContext name, String text) {
        if (name.identifier().size() > 1) {
            throw Tokens.syntaxError(name.start, "the name of a database has no dot");
        }
        return new SchemaStatement.AlterDatabase(identifier(name.identifier(0)), new SchemaStatement.SetComment(text));
    }

    private static Statement onColumn(QualifiedNameContext name, String text) {
        return new Statement.Alter(
                Tokens.tableOfColumn(name),
                /* view= */ false,
                new Alteration.CommentColumn(identifier(name.identifier().getLast()), text));
    }
}
