package io.nyala.functions.regexp;

import io.nyala.functions.call.Text;
import io.nyala.functions.text.Utf8;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Reads the characters, escapes and classes of a pattern, for the {@link Parser}. */
final class PatternReader {
    static final int END = -1;

    private static final int MAX_BYTES = 1 << 18;
    private static final int MAX_CLASS_BOUNDS = 1 << 20;
    private static final int LONGEST_POSIX_NAME = "^xdigit".length();

    private final Text pattern;
    private int at;
    private int classBounds;

    PatternReader(Text pattern) {
        this.pattern = pattern;
        if (pattern.length() > MAX_BYTES) {
            throw tooLarge();
        }
    }

    int position() {
        return at;
    }

    void moveTo(int position) {
        at = position;
    }

    int peek() {
        return at < pattern.length() ? Utf8.decode(pattern.data(), pattern.start() + at, pattern.end()) : END;
    }

    int next(String expected) {
        int point = peek();
        if (point == END) {
            throw fault("it lacks " + expected);
        }
        at += Utf8.width(point);
        return point;
    }

    boolean isAt(String ascii) {
        boolean same = ascii.length() <= pattern.length() - at;
        for (int i = 0; same && i < ascii.length(); i++) {
            same = pattern.at(at + i) == ascii.charAt(i);
        }
        return same;
    }

    boolean skip(String ascii) {
        boolean found = isAt(ascii);
        at += found ? ascii.length() : 0;
        return found;
    }

    /** Reads up to a closing text, and past it. */
    String until(String closer) {
        StringBuilder text = new StringBuilder();
        while (!skip(closer)) {
            text.appendCodePoint(next("a " + closer));
        }
        return text.toString();
    }

    /** Reads some digits, and gives -1 if there are none. */
    int number(int radix, int maxDigits) {
        int value = -1;
        for (int i = 0; i < maxDigits && peek() < 0x80 && Character.digit(peek(), radix) >= 0; i++) {
            value = Math.min(Math.max(value, 0) * radix + Character.digit(next("a digit"), radix), 1 << 24);
        }
        return value;
    }

    /** One character, as it is or as an escape. */
    int character() {
        if (!skip("\\")) {
            return next("a ]");
        }
        int escapeStart = at;
        int octal = number(8, 3);
        if (octal >= 0) {
            if (octal > 0 && at == escapeStart + 1) {
                throw fault("RE2 has no back references");
            }
            return octal;
        }
        int escaped = next("a character after the last backslash");
        int control = "afnrtv".indexOf(escaped);
        if (control >= 0) {
            return "\007\f\n\r\t\013".charAt(control);
        }
        if (escaped == 'x') {
            return hexadecimal();
        }
        if (escaped >= 0x80 || Character.isLetterOrDigit(escaped)) {
            throw fault("there is no escape \\" + Character.toString(escaped));
        }
        return escaped;
    }

    private int hexadecimal() {
        int start = at;
        boolean braced = skip("{");
        int point = number(16, braced ? Integer.MAX_VALUE : 2);
        if (!Character.isValidCodePoint(point) || !(braced ? skip("}") : at == start + 2)) {
            throw fault("\\x needs two hexadecimal digits, or a character's code in braces");
        }
        return point;
    }

    /** What follows a {@code [}. */
    CodeSet bracketedClass(boolean anyCase) {
        boolean negated = skip("^");
        List<CodeSet> members = new ArrayList<>();
        do {
            members.add(posixClass(anyCase).or(() -> escapedClass(anyCase)).orElseGet(() -> range(anyCase)));
        } while (!skip("]"));
        return finish(CodeSet.union(members), false, negated);
    }

    private CodeSet range(boolean anyCase) {
        int first = character();
        int last = !isAt("-]") && skip("-") ? character() : first;
        if (last < first) {
            throw fault("a range of characters runs backwards");
        }
        return finish(CodeSet.range(first, last), anyCase, false);
    }

    private Optional<CodeSet> posixClass(boolean anyCase) {
        int start = at;
        if (skip("[:")) {
            boolean negated = skip("^");
            StringBuilder name = new StringBuilder();
            while (Character.isLetterOrDigit(peek()) && name.length() <= LONGEST_POSIX_NAME) {
                name.appendCodePoint(next("a letter"));
            }
            if (skip(":]")) {
                CodeSet set = NamedClasses.posix(name.toString())
                        .orElseThrow(() -> fault("there is no class [:" + name + ":]"));
                return Optional.of(finish(set, anyCase, negated));
            }
        }
        at = start;
        return Optional.empty();
    }

    /** A class such as {@code \d} or {@code \p{Greek}}, if one is next. */
    Optional<CodeSet> escapedClass(boolean anyCase) {
        int start = at;
        int letter = skip("\\") ? next("a character after the last backslash") : END;
        boolean negated = Character.isUpperCase(letter);
        return switch (letter) {
            case 'd', 'D' -> Optional.of(finish(NamedClasses.DIGIT, anyCase, negated));
            case 's', 'S' -> Optional.of(finish(NamedClasses.SPACE, anyCase, negated));
            case 'w', 'W' -> Optional.of(finish(NamedClasses.WORD, anyCase, negated));
            case 'p', 'P' -> Optional.of(unicodeClass(anyCase, negated));
            default -> {
                at = start;
                yield Optional.empty();
            }
        };
    }

    private CodeSet unicodeClass(boolean anyCase, boolean negated) {
        boolean braced = skip("{");
        boolean negatedAgain = braced && skip("^");
        String name = braced ? until("}") : Character.toString(next("a name after \\p"));
        CodeSet set = NamedClasses.unicode(name).orElseThrow(() -> fault("there is no such Unicode class"));
        return finish(set, anyCase, negated != negatedAgain);
    }

    /** Case comes before negation: {@code (?i)[^a]} takes no A. */
    CodeSet finish(CodeSet set, boolean anyCase, boolean negated) {
        CodeSet cased = anyCase ? set.inAnyCase() : set;
        classBounds += cased.size();
        if (classBounds > MAX_CLASS_BOUNDS) {
            throw tooLarge();
        }
        return negated ? cased.complement() : cased;
    }

    NyalaException fault(String cause) {
        return new NyalaException(
                ErrorCode.INVALID_VALUE,
                pattern.quoted() + " is not a regular expression: " + cause + " (at byte " + at + ")");
    }

    static NyalaException tooLarge() {
        return new NyalaException(ErrorCode.INVALID_VALUE, "a regular expression is too large, with its repeats");
    }
}
