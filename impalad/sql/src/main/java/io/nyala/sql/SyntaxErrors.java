package io.nyala.sql;

import io.nyala.metadata.error.NyalaException;
import io.nyala.sql.grammar.ImpalaLexer;
import io.nyala.sql.grammar.ImpalaParser;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.antlr.v4.runtime.NoViableAltException;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.ATN;
import org.antlr.v4.runtime.atn.ATNConfig;
import org.antlr.v4.runtime.misc.IntervalSet;

/** Says in plain words what the parser found, and what it expected. */
final class SyntaxErrors {
    private static final int MAX_CHOICES = 6;
    private static final int MAX_QUOTED_LENGTH = 40;
    private static final IntervalSet NAMES = firstTokens(ImpalaParser.RULE_identifier);

    /** Wherever all first tokens of a rule are expected, the rule is named in their place. Wider ones come first. */
    private static final List<Phrase> PHRASES = List.of(
            new Phrase("a statement", firstTokens(ImpalaParser.RULE_statement)),
            new Phrase("a value", firstTokens(ImpalaParser.RULE_optionValue)),
            new Phrase("an expression", firstTokens(ImpalaParser.RULE_expression)),
            new Phrase("a query", firstTokens(ImpalaParser.RULE_query)),
            new Phrase("a name", NAMES),
            new Phrase("a type", firstTokens(ImpalaParser.RULE_type)),
            new Phrase("an operator", firstTokens(ImpalaParser.RULE_comparator)));

    private record Phrase(String words, IntervalSet tokens) {}

    private SyntaxErrors() {}

    static NyalaException describe(RecognitionException failure) {
        Token found = failure.getOffendingToken();
        if (found.getType() == ImpalaLexer.UNCLOSED) {
            return Tokens.syntaxError(found, "the " + unclosed(found.getText()) + " that starts here is never closed");
        }
        IntervalSet expected = expected(failure);
        String message = "found " + found(found) + ", but expected " + choices(expected);
        if (expected.contains(ImpalaLexer.QUOTED_IDENTIFIER) && isReserved(found)) {
            message += ". To use this reserved word as a name, write "
                    + Identifiers.quote(found.getText().toLowerCase(Locale.ROOT));
        }
        return Tokens.syntaxError(found, message);
    }

    private static IntervalSet firstTokens(int rule) {
        ATN grammar = ImpalaParser._ATN;
        return grammar.nextTokens(grammar.ruleToStartState[rule]);
    }

    /** When the parser fails while it looks ahead, what it expected is known only to the paths that died there. */
    private static IntervalSet expected(RecognitionException failure) {
        IntervalSet expected = new IntervalSet();
        if (failure instanceof NoViableAltException ahead && ahead.getDeadEndConfigs() != null) {
            for (ATNConfig path : ahead.getDeadEndConfigs()) {
                expected.addAll(ImpalaParser._ATN.nextTokens(path.state));
            }
            expected.remove(Token.EPSILON);
        }
        return expected.isNil() ? failure.getExpectedTokens() : expected;
    }

    private static String choices(IntervalSet expected) {
        List<String> choices = new ArrayList<>();
        IntervalSet rest = expected;
        for (Phrase phrase : PHRASES) {
            if (phrase.tokens().subtract(expected).isNil()
                    && !phrase.tokens().and(rest).isNil()) {
                choices.add(phrase.words());
                rest = rest.subtract(phrase.tokens());
            }
        }
        if (rest.size() <= MAX_CHOICES || choices.isEmpty()) {
            rest.toList().stream()
                    .filter(type -> type != ImpalaLexer.SEMICOLON)
                    .limit(MAX_CHOICES + 1)
                    .forEach(type -> choices.add(name(type)));
        }
        if (choices.size() > MAX_CHOICES) {
            return String.join(", ", choices.subList(0, MAX_CHOICES)) + " or the like";
        }
        String last = choices.removeLast();
        return choices.isEmpty() ? last : String.join(", ", choices) + " or " + last;
    }

    private static String name(int type) {
        return switch (type) {
            case Token.EOF -> "the end of the statement";
            case ImpalaLexer.NUMBER -> "a number";
            case ImpalaLexer.STRING -> "a string";
            case ImpalaLexer.IDENTIFIER, ImpalaLexer.QUOTED_IDENTIFIER -> "a name";
            case ImpalaLexer.NOT_EQUAL -> "'!='";
            default ->
                isKeyword(type)
                        ? ImpalaLexer.VOCABULARY.getSymbolicName(type)
                        : ImpalaLexer.VOCABULARY.getDisplayName(type);
        };
    }

    private static String found(Token token) {
        if (token.getType() == Token.EOF || isKeyword(token.getType())) {
            return name(token.getType());
        }
        String text = token.getText();
        String shown = text.length() > MAX_QUOTED_LENGTH ? text.substring(0, MAX_QUOTED_LENGTH) + "…" : text;
        return switch (token.getType()) {
            case ImpalaLexer.STRING -> "the string " + shown;
            case ImpalaLexer.QUOTED_IDENTIFIER -> shown;
            default -> "'" + shown + "'";
        };
    }

    private static String unclosed(String opening) {
        return switch (opening) {
            case "/*" -> "comment";
            case "`" -> "quoted name";
            default -> "string";
        };
    }

    private static boolean isKeyword(int type) {
        String literal = ImpalaLexer.VOCABULARY.getLiteralName(type);
        return literal != null && Character.isLetter(literal.charAt(1));
    }

    private static boolean isReserved(Token token) {
        return isKeyword(token.getType()) && !NAMES.contains(token.getType());
    }
}
