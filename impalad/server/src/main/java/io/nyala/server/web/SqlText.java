package io.nyala.server.web;

import io.nyala.daemon.web.view.Html;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Colours SQL, which need not be valid. */
final class SqlText {
    /** The editor colours these too. They are the words that give a statement its shape, not all that are reserved. */
    static final String KEYWORDS = """
            add all alter analyze and anti as asc between by case cast column columns compute create cross database databases \
            delete desc describe distinct drop else end except exists explain external false from full function grant group \
            having if in inner insert intersect interval into invalidate is join left like limit location matched merge \
            metadata not null offset on or order outer over overwrite partition partitioned refresh revoke right role select \
            semi set show stats stored table tables tblproperties then to true truncate union update upsert use using values \
            view when where with""";

    private static final Set<String> IS_KEYWORD = Set.of(KEYWORDS.split(" ", -1));
    private static final Pattern TOKEN = Pattern.compile(
            "(?<comment>--[^\\n]*+|/\\*.*?(?:\\*/|$))|(?<literal>'(?:[^'\\\\]|\\\\.)*+'?|\"(?:[^\"\\\\]|\\\\.)*+\"?|\\d++(?:\\.\\d*+)?(?!\\w))|`[^`]*+`?|\\w++",
            Pattern.DOTALL);
    /** The rest of a longer text stays plain, or a browser would be slow to show it. */
    private static final int MAX_COLOURED = 30_000;

    private SqlText() {}

    static Html coloured(String sql) {
        Html code = Html.tag("code", "sql");
        Matcher token = TOKEN.matcher(sql);
        int done = 0;
        while (token.find() && token.start() < MAX_COLOURED) {
            String kind = kindOf(token);
            if (!kind.isEmpty()) {
                code.add(sql.substring(done, token.start()))
                        .add(Html.tag("span", kind).add(token.group()));
                done = token.end();
            }
        }
        return code.add(sql.substring(done));
    }

    private static String kindOf(Matcher token) {
        if (token.start("comment") >= 0) {
            return "comment";
        } else if (token.start("literal") >= 0) {
            return "literal";
        }
        return IS_KEYWORD.contains(token.group().toLowerCase(Locale.ROOT)) ? "keyword" : "";
    }

    /** A comment to the end of its line gets an end of its own, or it would seem to swallow the statement. */
    static Html colouredOpening(String sql, int characters) {
        String closed = TOKEN.matcher(start(sql, characters))
                .replaceAll(token -> Matcher.quoteReplacement(
                        token.group().startsWith("--") ? "/*" + token.group().substring(2) + " */" : token.group()));
        return coloured(opening(closed, characters));
    }

    /** Enough of it to fill so many characters, even if most is indentation. */
    private static String start(String text, int characters) {
        String stripped = text.strip();
        return stripped.substring(0, Math.min(stripped.length(), 20 * characters));
    }

    /** The beginning of a text, on one line. */
    static String opening(String text, int characters) {
        String line = start(text, characters).replaceAll("\\s+", " ");
        return line.codePointCount(0, line.length()) <= characters
                ? line
                : line.substring(0, line.offsetByCodePoints(0, characters - 1)) + "…";
    }
}
