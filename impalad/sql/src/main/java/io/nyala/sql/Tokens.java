package io.nyala.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.error.Position;
import io.nyala.sql.grammar.ImpalaLexer;
import io.nyala.sql.grammar.ImpalaParser.AliasContext;
import io.nyala.sql.grammar.ImpalaParser.IdentifierContext;
import io.nyala.sql.grammar.ImpalaParser.IdentifierListContext;
import io.nyala.sql.grammar.ImpalaParser.QualifiedNameContext;
import io.nyala.sql.tree.Identifier;
import io.nyala.sql.tree.TableName;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.misc.Interval;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;

/** Reads the leaves of a parse tree: names, strings and positions. */
final class Tokens {
    private Tokens() {}

    static Position position(Token token) {
        return new Position(token.getLine(), token.getCharPositionInLine() + 1);
    }

    static NyalaException syntaxError(Token token, String detail) {
        return new NyalaException(ErrorCode.SYNTAX_ERROR, position(token), detail);
    }

    static Identifier identifier(IdentifierContext context) {
        return identifier(context.start);
    }

    static Identifier identifier(Token token) {
        return new Identifier(nameAsTyped(token).toLowerCase(Locale.ROOT), position(token));
    }

    static String nameAsTyped(Token token) {
        String name = switch (token.getType()) {
            case ImpalaLexer.QUOTED_IDENTIFIER -> Identifiers.unquote(token.getText());
            case ImpalaLexer.STRING -> string(token);
            default -> token.getText();
        };
        if (name.isEmpty()) {
            throw syntaxError(token, "a name cannot be empty");
        }
        return name;
    }

    static List<Identifier> identifiers(@Nullable IdentifierListContext context) {
        return context == null
                ? List.of()
                : context.identifier().stream().map(Tokens::identifier).toList();
    }

    static List<String> path(QualifiedNameContext context) {
        return context.identifier().stream()
                .map(part -> identifier(part).name())
                .toList();
    }

    static TableName tableName(QualifiedNameContext context) {
        List<String> path = path(context);
        if (path.size() > 2) {
            throw syntaxError(
                    context.start, "expected `table` or `database.table`, but found `" + String.join(".", path) + "`");
        }
        Optional<String> database = path.size() == 2 ? Optional.of(path.getFirst()) : Optional.empty();
        return new TableName(database, path.getLast(), position(context.start));
    }

    static TableName tableOfColumn(QualifiedNameContext name) {
        List<String> path = path(name);
        if (path.size() < 2 || path.size() > 3) {
            throw syntaxError(name.start, "expected `table.column` or `database.table.column`");
        }
        return new TableName(
                path.size() == 3 ? Optional.of(path.getFirst()) : Optional.empty(),
                path.get(path.size() - 2),
                position(name.start));
    }

    /** The string that ends a clause, such as COMMENT or LOCATION. */
    static Optional<String> lastString(@Nullable ParserRuleContext clause) {
        return Optional.ofNullable(clause).map(present -> string(present.stop));
    }

    /** A part of the statement as it was typed. */
    static String text(ParserRuleContext context) {
        Interval span = new Interval(context.start.getStartIndex(), context.stop.getStopIndex());
        return context.start.getInputStream().getText(span);
    }

    static Optional<Identifier> alias(@Nullable AliasContext context) {
        return Optional.ofNullable(context).map(alias -> identifier(alias.stop));
    }

    /** The text between a string's quotes. */
    static String source(Token string) {
        String text = string.getText();
        return text.substring(1, text.length() - 1);
    }

    /** What a string stands for. */
    static String string(Token string) {
        try {
            return new String(StringEscapes.decode(source(string)), UTF_8);
        } catch (NyalaException failure) {
            throw failure.at(position(string));
        }
    }

    static int count(TerminalNode number) {
        return whole(number, 1);
    }

    static int whole(TerminalNode number, int least) {
        int value = number.getText().matches("\\d{1,9}") ? Integer.parseInt(number.getText()) : -1;
        if (value < least) {
            throw syntaxError(number.getSymbol(), "expected a whole number from " + least + " to 999999999");
        }
        return value;
    }

    /** The constant that has a keyword's name. */
    static <E extends Enum<E>> E keyword(Class<E> type, Token token) {
        return Enum.valueOf(type, token.getText().toUpperCase(Locale.ROOT));
    }

    /** For the default branch of a switch over a rule's alternatives, which the compiler cannot know to be complete. */
    static IllegalStateException unhandled(Object alternative) {
        return new IllegalStateException(
                "no builder for " + alternative.getClass().getSimpleName());
    }
}
