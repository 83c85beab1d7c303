package io.nyala.shell.editor;

import io.nyala.shell.syntax.Keywords;
import io.nyala.shell.syntax.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The statement around a word that is being typed, as words in lower case. It need not be valid yet.
 *
 * @param before the words up to that one
 * @param all those after it too
 * @param isInText whether the word is in a string or comment
 */
record Surroundings(List<String> before, List<String> all, boolean isInText) {
    private static final Set<String> BEFORE_TABLE = Set.of(
            "from",
            "join",
            "into",
            "table",
            "view",
            "update",
            "refresh",
            "stats",
            "partitions",
            "overwrite",
            "metadata",
            "truncate",
            "describe",
            "formatted",
            "extended");
    private static final Set<String> OTHER_CLAUSES =
            Set.of("select", "where", "on", "by", "having", "set", "values", "using");

    /** @param alias the table's own name, if it has no other */
    record Mention(Optional<String> database, String table, String alias) {}

    static Surroundings of(String text, int wordStart, int cursor) {
        List<String> before = new ArrayList<>();
        List<String> after = new ArrayList<>();
        boolean isInText = false;
        for (Token token : Token.all(text)) {
            String word = token.kind() == Token.Kind.STRING ? "''" : token.word(text);
            if (token.start() < wordStart && wordStart <= token.end()) {
                isInText = switch (token.kind()) {
                    case STRING -> wordStart < token.end();
                    case COMMENT -> wordStart < token.end() || word.startsWith("--");
                    case UNCLOSED -> true;
                    default -> false;
                };
            }
            if (token.end() <= wordStart && word.equals(";")) {
                before.clear();
            } else if (token.end() <= wordStart && token.isCode()) {
                before.add(word);
            } else if (token.start() >= cursor && word.equals(";")) {
                break;
            } else if (token.start() >= cursor && token.isCode()) {
                after.add(word);
            }
        }
        return new Surroundings(
                before,
                Stream.of(before, List.of("?"), after).flatMap(List::stream).toList(),
                isInText);
    }

    boolean wantsDatabase() {
        String last = before.getLast();
        boolean listsOneDatabase = before.getFirst().equals("show") && last.equals("in") && !before.contains("files");
        return Set.of("use", "database", "schema").contains(last) || listsOneDatabase;
    }

    boolean wantsTable() {
        return isTableAt(before.size());
    }

    private boolean isTableAt(int place) {
        String last = all.get(place - 1);
        if (last.equals(",")) {
            return clauseAt(place).equals("from");
        }
        return BEFORE_TABLE.contains(last)
                || (place == 1 && last.equals("desc"))
                || (all.getFirst().equals("show") && last.equals("in"))
                || (all.getFirst().equals("merge") && last.equals("using"))
                || (last.equals("exists") && (all.contains("table") || all.contains("view")));
    }

    private String clauseAt(int place) {
        int depth = 0;
        for (int i = place - 1; i >= 0 && depth >= 0; i--) {
            String word = all.get(i);
            depth += word.equals(")") ? 1 : word.equals("(") ? -1 : 0;
            if (depth == 0 && (word.equals("from") || OTHER_CLAUSES.contains(word))) {
                return word;
            }
        }
        return "";
    }

    /** The tables that the statement names, whether before the word or after it. */
    List<Mention> tables() {
        List<Mention> mentions = new ArrayList<>();
        for (int at = 1; at < all.size(); at++) {
            if (isName(at) && isTableAt(at) && !BEFORE_TABLE.contains(all.get(at))) {
                boolean isQualified = wordAt(at + 1).equals(".") && isName(at + 2);
                int table = isQualified ? at + 2 : at;
                int alias = wordAt(table + 1).equals("as") ? table + 2 : table + 1;
                mentions.add(new Mention(
                        isQualified ? Optional.of(all.get(at)) : Optional.empty(),
                        all.get(table),
                        all.get(isName(alias) && !Keywords.ALL.contains(all.get(alias)) ? alias : table)));
            }
        }
        return mentions;
    }

    private boolean isName(int place) {
        return !wordAt(place).isEmpty() && Token.isInWord(wordAt(place).charAt(0));
    }

    private String wordAt(int place) {
        return place < all.size() ? all.get(place) : "";
    }
}
