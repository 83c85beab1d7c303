package io.nyala.functions.regexp;

import io.nyala.functions.call.Text;
import io.nyala.functions.regexp.Node.Anchor;
import io.nyala.functions.regexp.Node.OneOf;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Parses RE2's syntax. */
final class Parser {
    static final int ANY_CASE = 1;
    static final int MULTILINE = 2;
    static final int DOT_TAKES_NEWLINE = 4;
    private static final int UNGREEDY = 8;

    /** The letters of the flags, in the order of their bits. */
    private static final String FLAG_LETTERS = "imsU";

    private static final int MAX_COUNT = 1000;
    private static final int MAX_DEPTH = 250;
    private static final CodeSet WITHIN_LINE = NamedClasses.NEWLINE.complement();

    private record Counts(int min, int max) {}

    private final PatternReader reader;
    private int flags;
    private int groups;
    private int depth;

    private Parser(Text pattern, int flags) {
        this.reader = new PatternReader(pattern);
        this.flags = flags;
    }

    /** The whole pattern is group 0. */
    static Node parse(Text pattern, int flags) {
        Parser parser = new Parser(pattern, flags);
        Node node = parser.choice();
        if (parser.reader.skip(")")) {
            throw parser.reader.fault("a ) closes nothing");
        }
        return new Node.Group(0, node);
    }

    private Node choice() {
        List<Node> options = new ArrayList<>();
        do {
            options.add(sequence());
        } while (reader.skip("|"));
        return options.size() == 1 ? options.getFirst() : new Node.Choice(options);
    }

    private Node sequence() {
        List<Node> parts = new ArrayList<>();
        while (reader.peek() != PatternReader.END && !reader.isAt("|") && !reader.isAt(")")) {
            if (counts().isPresent()) {
                throw reader.fault("a repeat must follow a character, a class or a group");
            }
            int before = parts.size();
            addAtom(parts);
            if (parts.size() > before) {
                counts().ifPresent(counts -> parts.add(repeat(parts.removeLast(), counts)));
            }
        }
        return parts.size() == 1 ? parts.getFirst() : new Node.Sequence(parts);
    }

    private Node repeat(Node body, Counts counts) {
        return new Node.Repeat(body, counts.min(), counts.max(), reader.skip("?") == has(UNGREEDY));
    }

    /** A brace that starts no counts is an ordinary character. */
    private Optional<Counts> counts() {
        if (reader.skip("*")) {
            return Optional.of(new Counts(0, Node.UNBOUNDED));
        } else if (reader.skip("+")) {
            return Optional.of(new Counts(1, Node.UNBOUNDED));
        } else if (reader.skip("?")) {
            return Optional.of(new Counts(0, 1));
        }
        int start = reader.position();
        int min = reader.skip("{") ? reader.number(10, Integer.MAX_VALUE) : -1;
        int max = min >= 0 && reader.skip(",") ? reader.number(10, Integer.MAX_VALUE) : min;
        if (min < 0 || !reader.skip("}")) {
            reader.moveTo(start);
            return Optional.empty();
        }
        if (Math.max(min, max) > MAX_COUNT || (max != Node.UNBOUNDED && max < min)) {
            throw reader.fault("the counts of a repeat must rise, and be at most " + MAX_COUNT);
        }
        return Optional.of(new Counts(min, max));
    }

    /** Flags add nothing, and a quotation adds each of its characters. */
    private void addAtom(List<Node> parts) {
        if (reader.skip("(")) {
            group().ifPresent(parts::add);
        } else if (reader.skip("\\Q")) {
            while (reader.peek() != PatternReader.END && !reader.skip("\\E")) {
                parts.add(new OneOf(literal(reader.next("a character"))));
            }
        } else {
            int anchor = anchor();
            parts.add(anchor != 0 ? new Anchor(anchor) : new OneOf(characters()));
        }
    }

    private int anchor() {
        if (reader.skip("^")) {
            return has(MULTILINE) ? Place.LINE_START : Place.TEXT_START;
        } else if (reader.skip("$")) {
            return has(MULTILINE) ? Place.LINE_END : Place.TEXT_END;
        } else if (reader.skip("\\A")) {
            return Place.TEXT_START;
        } else if (reader.skip("\\z")) {
            return Place.TEXT_END;
        } else if (reader.skip("\\b")) {
            return Place.WORD_BOUNDARY;
        }
        return reader.skip("\\B") ? Place.NO_WORD_BOUNDARY : 0;
    }

    private CodeSet characters() {
        if (reader.skip(".")) {
            return has(DOT_TAKES_NEWLINE) ? CodeSet.ALL : WITHIN_LINE;
        }
        if (reader.skip("[")) {
            return reader.bracketedClass(has(ANY_CASE));
        }
        return reader.escapedClass(has(ANY_CASE)).orElseGet(() -> literal(reader.character()));
    }

    private CodeSet literal(int point) {
        return reader.finish(CodeSet.range(point, point), has(ANY_CASE), false);
    }

    /** What follows a {@code (}. Flags hold until the end of the group that they are in. */
    private Optional<Node> group() {
        int outerFlags = flags;
        if (Stream.of("?=", "?!", "?<=", "?<!").anyMatch(reader::isAt)) {
            throw reader.fault("RE2 cannot look ahead or behind");
        }
        boolean captures = true;
        if (reader.skip("?P<") || reader.skip("?<")) {
            String name = reader.until(">");
            if (name.isEmpty() || !name.codePoints().allMatch(c -> c == '_' || Character.isLetterOrDigit(c))) {
                throw reader.fault("a group's name must be letters, digits and _");
            }
        } else if (reader.skip("?")) {
            captures = false;
            readFlags();
            if (reader.skip(")")) {
                return Optional.empty();
            }
            expect(":");
        }
        int number = captures ? ++groups : 0;
        if (++depth > MAX_DEPTH) {
            throw reader.fault("its groups nest over " + MAX_DEPTH + " deep");
        }
        Node body = choice();
        expect(")");
        depth--;
        flags = outerFlags;
        return Optional.of(captures ? new Node.Group(number, body) : body);
    }

    private void readFlags() {
        flags |= flagLetters();
        if (reader.skip("-")) {
            flags &= ~flagLetters();
        }
    }

    private int flagLetters() {
        int named = 0;
        while (FLAG_LETTERS.indexOf(reader.peek()) >= 0) {
            named |= 1 << FLAG_LETTERS.indexOf(reader.next("a flag"));
        }
        return named;
    }

    private void expect(String text) {
        if (!reader.skip(text)) {
            throw reader.fault("it lacks a " + text);
        }
    }

    private boolean has(int flag) {
        return (flags & flag) != 0;
    }
}
