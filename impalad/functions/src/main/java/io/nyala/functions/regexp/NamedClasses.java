package io.nyala.functions.regexp;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The classes of characters that a pattern can name. All but the Unicode ones are ASCII. */
final class NamedClasses {
    static final CodeSet DIGIT = ranges("09");
    static final CodeSet SPACE = ranges("\t\n\f\r  ");
    static final CodeSet WORD = ranges("09AZ__az");
    static final CodeSet NEWLINE = ranges("\n\n");

    private static final Map<String, CodeSet> POSIX = Map.ofEntries(
            Map.entry("alnum", ranges("09AZaz")),
            Map.entry("alpha", ranges("AZaz")),
            Map.entry("ascii", ranges("\0\177")),
            Map.entry("blank", ranges("\t\t  ")),
            Map.entry("cntrl", ranges("\0\037\177\177")),
            Map.entry("digit", DIGIT),
            Map.entry("graph", ranges("!~")),
            Map.entry("lower", ranges("az")),
            Map.entry("print", ranges(" ~")),
            Map.entry("punct", ranges("!/:@[`{~")),
            Map.entry("space", ranges("\t\r  ")),
            Map.entry("upper", ranges("AZ")),
            Map.entry("word", WORD),
            Map.entry("xdigit", ranges("09AFaf")));

    /** Unicode's names for the values of {@link Character#getType}, with a dash for those that RE2 lacks. */
    private static final List<String> CATEGORIES = List.of(
            "- Lu Ll Lt Lm Lo Mn Me Mc Nd Nl No Zs Zl Zp Cc Cf - Co Cs Pd Ps Pe Pc Po Sm Sc Sk So Pi Pf".split(" "));

    private static final Map<String, CodeSet> UNICODE = new ConcurrentHashMap<>(Map.of("Any", CodeSet.ALL));

    private NamedClasses() {}

    static Optional<CodeSet> posix(String name) {
        return Optional.ofNullable(POSIX.get(name));
    }

    /** A general category, a group of them by its first letter, or a script. */
    static Optional<CodeSet> unicode(String name) {
        if (!name.isEmpty() && !name.equals("-") && CATEGORIES.stream().anyMatch(known -> known.startsWith(name))) {
            return cached(
                    name, point -> CATEGORIES.get(Character.getType(point)).startsWith(name));
        }
        return Stream.of(Character.UnicodeScript.values())
                .filter(script -> script.name().equalsIgnoreCase(name))
                .findAny()
                .flatMap(script -> cached(script.name(), point -> Character.UnicodeScript.of(point) == script))
                .or(() -> Optional.ofNullable(UNICODE.get(name)));
    }

    private static Optional<CodeSet> cached(String name, IntPredicate isMember) {
        return Optional.of(UNICODE.computeIfAbsent(name, _ -> CodeSet.where(isMember)));
    }

    /** Each two characters are the first and last of a range. */
    private static CodeSet ranges(String ends) {
        return CodeSet.union(IntStream.range(0, ends.length() / 2)
                .mapToObj(i -> CodeSet.range(ends.charAt(2 * i), ends.charAt(2 * i + 1)))
                .toList());
    }
}
