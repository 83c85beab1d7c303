package io.nyala.sql;

import io.nyala.sql.grammar.ImpalaLexer;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes names so that the parser reads them back. */
public final class Identifiers {
    private static final Pattern PLAIN = Pattern.compile("[a-z]\\w*");
    private static final Set<String> KEYWORDS = IntStream.rangeClosed(1, ImpalaLexer.VOCABULARY.getMaxTokenType())
            .filter(type -> ImpalaLexer.VOCABULARY.getLiteralName(type) != null)
            .mapToObj(ImpalaLexer.VOCABULARY::getSymbolicName)
            .collect(Collectors.toUnmodifiableSet());

    private Identifiers() {}

    /** Reserved or not, in upper case and alphabetical order. */
    public static List<String> keywords() {
        return KEYWORDS.stream().sorted().toList();
    }

    /** {@code name} in backticks, whatever characters it has. */
    public static String quote(String name) {
        return '`' + name.replace("`", "``") + '`';
    }

    /** In backticks unless it is a plain word that is no keyword, not even an unreserved one. */
    public static String quoteIfNeeded(String name) {
        return PLAIN.matcher(name).matches() && !KEYWORDS.contains(name.toUpperCase(Locale.ROOT)) ? name : quote(name);
    }

    static String unquote(String quoted) {
        return quoted.substring(1, quoted.length() - 1).replace("``", "`");
    }
}
