package io.nyala.sql;

import io.nyala.metadata.error.Position;
import io.nyala.sql.grammar.ImpalaParser.AlterColumnContext;
import io.nyala.sql.grammar.ImpalaParser.ColumnDefinitionContext;
import io.nyala.sql.grammar.ImpalaParser.ColumnDefinitionsContext;
import io.nyala.sql.grammar.ImpalaParser.ColumnOptionContext;
import io.nyala.sql.tree.Alteration;
import io.nyala.sql.tree.ColumnOptions;
import io.nyala.sql.tree.Expression;
import io.nyala.sql.tree.Identifier;
import io.nyala.sql.tree.Statement.ColumnDefinition;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Builds the definitions of columns. */
record ColumnBuilder(TypeBuilder types, ExpressionBuilder expressions) {
    List<ColumnDefinition> columns(@Nullable ColumnDefinitionsContext context) {
        return context == null
                ? List.of()
                : context.columnDefinition().stream().map(this::column).toList();
    }

    /** Anywhere but in the list of a new table's columns. */
    ColumnDefinition column(ColumnDefinitionContext column) {
        refuseKey(column.columnOption());
        return apartFromKey(column);
    }

    Alteration alteration(AlterColumnContext alter) {
        Identifier name = Tokens.identifier(alter.identifier());
        List<ColumnOptionContext> written = alter.columnOption();
        if (alter.DROP() != null) {
            Optional<Expression> none = Optional.of(new Expression.NullLiteral(name.position()));
            return new Alteration.SetColumnOptions(
                    name,
                    Optional.empty(),
                    new ColumnOptions(
                            Optional.empty(),
                            none,
                            Optional.empty(),
                            Optional.empty(),
                            Optional.empty(),
                            name.position()));
        }
        refuseKey(written);
        return new Alteration.SetColumnOptions(name, comment(written), options(written, name.position()));
    }

    private static void refuseKey(List<ColumnOptionContext> written) {
        option(written, ColumnOptionContext::primaryKey).ifPresent(key -> {
            throw Tokens.syntaxError(key.start, "PRIMARY KEY can stand only among the columns of a new table");
        });
    }

    private static Optional<String> comment(List<ColumnOptionContext> written) {
        return option(written, ColumnOptionContext::comment).flatMap(Tokens::lastString);
    }

    ColumnDefinition apartFromKey(ColumnDefinitionContext column) {
        List<ColumnOptionContext> written = column.columnOption();
        return new ColumnDefinition(
                Tokens.identifier(column.identifier()),
                types.type(column.type()),
                comment(written),
                written.stream()
                        .filter(option -> option.comment() == null && option.primaryKey() == null)
                        .findFirst()
                        .map(first -> options(written, Tokens.position(first.start))));
    }

    private ColumnOptions options(List<ColumnOptionContext> written, Position position) {
        return new ColumnOptions(
                option(written, ColumnOptionContext::NULL).map(option -> option.NOT() == null),
                option(written, ColumnOptionContext::DEFAULT)
                        .map(option -> expressions.expression(option.expression())),
                option(written, ColumnOptionContext::ENCODING).map(option -> Tokens.identifier(option.identifier())),
                option(written, ColumnOptionContext::COMPRESSION).map(option -> Tokens.identifier(option.identifier())),
                option(written, ColumnOptionContext::BLOCK_SIZE).map(option -> Tokens.whole(option.NUMBER(), 0)),
                position);
    }

    /** The one option that has the given part. */
    static Optional<ColumnOptionContext> option(
            List<ColumnOptionContext> written, Function<ColumnOptionContext, @Nullable Object> part) {
        List<ColumnOptionContext> found =
                written.stream().filter(option -> part.apply(option) != null).toList();
        if (found.size() > 1) {
            throw Tokens.syntaxError(found.get(1).start, "the column has such an option already");
        }
        return found.stream().findFirst();
    }
}
