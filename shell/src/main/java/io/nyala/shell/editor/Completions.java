package io.nyala.shell.editor;

import io.nyala.shell.output.Glyphs;
import io.nyala.shell.syntax.Command;
import io.nyala.shell.syntax.Keywords;
import io.nyala.shell.syntax.Sql;
import io.nyala.shell.syntax.Token;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jline.reader.Candidate;

/** What Tab offers for the word before the cursor. */
public final class Completions {
    private static final Pattern FILE_NAME = Pattern.compile("(?i)\\s*(?:source|src)\\s+(\\S*)");
    private static final Pattern SIMPLE_NAME = Pattern.compile("\\w+");

    private final Names names;
    private final List<String> shellOptions;
    private final Function<String, Path> paths;

    public Completions(Names names, List<String> shellOptions, Function<String, Path> paths) {
        this.names = names;
        this.shellOptions = shellOptions;
        this.paths = paths;
    }

    static int startOfWord(String text, int cursor) {
        Matcher file = FILE_NAME.matcher(text).region(0, cursor);
        if (file.matches()) {
            return file.start(1);
        }
        int start = cursor;
        while (start > 0 && (Token.isInWord(text.charAt(start - 1)) || ".`".indexOf(text.charAt(start - 1)) >= 0)) {
            start--;
        }
        return start;
    }

    List<Candidate> at(String text, int cursor) {
        int start = startOfWord(text, cursor);
        String word = text.substring(start, cursor);
        if (FILE_NAME.matcher(text).region(0, cursor).matches()) {
            return files(word);
        }
        Surroundings around = Surroundings.of(text, start, cursor);
        Offer offer = new Offer(word);
        if (!around.isInText()) {
            fill(offer, around);
        }
        return List.copyOf(offer.candidates.values());
    }

    private void fill(Offer offer, Surroundings around) {
        List<String> before = around.before();
        if (before.isEmpty() || before.equals(List.of("help"))) {
            offer.words(
                    "commands", Stream.of(Command.values()).map(Command::word).toList(), true);
            offer.words("keywords", before.isEmpty() ? Keywords.OPENING : List.of(), true);
        } else if (before.equals(List.of("set")) || before.equals(List.of("unset"))) {
            offer.words("shell options", shellOptions, false);
            offer.words("query options", names.queryOptions(), false);
        } else if (Command.named(before.getFirst())
                .filter(command -> command != Command.USE)
                .isPresent()) {
            return;
        } else if (around.wantsDatabase()) {
            offer.names("databases", names.databases(), "");
        } else if (around.wantsTable()) {
            fillWithTables(offer);
        } else {
            fillWithColumns(offer, around.tables());
        }
        // A keyword may come next anywhere, but should not crowd out the names that are expected.
        if (offer.candidates.isEmpty() && offer.qualifier.isEmpty() && !offer.start.isEmpty()) {
            offer.words("keywords", Keywords.ALL, true);
        }
    }

    private void fillWithTables(Offer offer) {
        if (offer.qualifier.isEmpty()) {
            offer.names("tables", names.tables(names.currentDatabase()), "");
            offer.names("databases", names.databases(), ".");
        } else if (offer.qualifier.size() == 1) {
            offer.names("tables", names.tables(offer.qualifier.getFirst()), "");
        }
    }

    private void fillWithColumns(Offer offer, List<Surroundings.Mention> tables) {
        List<String> qualifier = offer.qualifier;
        for (Surroundings.Mention table : tables) {
            if (qualifier.isEmpty() || qualifier.equals(List.of(table.alias()))) {
                offer.names(
                        "columns", names.columns(table.database().orElse(names.currentDatabase()), table.table()), "");
            }
        }
        if (qualifier.size() == 2) {
            offer.names("columns", names.columns(qualifier.getFirst(), qualifier.getLast()), "");
        } else if (qualifier.size() == 1 && offer.candidates.isEmpty()) {
            offer.names("columns", names.columns(names.currentDatabase(), qualifier.getFirst()), "");
            offer.names("tables", names.tables(qualifier.getFirst()), "");
        } else if (qualifier.isEmpty() && !offer.start.isEmpty()) {
            offer.words("keywords", Keywords.ALL, true);
            offer.words(
                    "functions",
                    names.functions().stream()
                            .filter(name -> SIMPLE_NAME.matcher(name).matches())
                            .map(name -> name + "(")
                            .toList(),
                    false);
        }
    }

    private List<Candidate> files(String word) {
        String directory = word.substring(0, word.lastIndexOf('/') + 1);
        try (Stream<Path> files = Files.list(paths.apply(directory.isEmpty() ? "." : directory))) {
            return files.map(file -> file.getFileName() + (Files.isDirectory(file) ? "/" : ""))
                    .filter(name -> (directory + name).startsWith(word)
                            && Glyphs.harmless(name).equals(name))
                    .map(name -> new Candidate(directory + name, name, null, null, null, null, false))
                    .toList();
        } catch (IOException | InvalidPathException _) {
            return List.of();
        }
    }

    /** The candidates for one word, which may be qualified, as in {@code sales.ord}. */
    private static final class Offer {
        private final String typedQualifier;
        private final List<String> qualifier;
        private final String start;
        private final boolean isUpperCase;
        private final Map<String, Candidate> candidates = new TreeMap<>();

        Offer(String word) {
            typedQualifier = word.substring(0, word.lastIndexOf('.') + 1);
            List<String> parts =
                    List.of(word.replace("`", "").toLowerCase(Locale.ROOT).split("\\.", -1));
            qualifier = parts.subList(0, parts.size() - 1);
            start = parts.getLast();
            isUpperCase = !word.equals(word.toLowerCase(Locale.ROOT));
        }

        /** In the case in which the user writes. */
        void words(String group, Collection<String> words, boolean endsWithSpace) {
            for (String word : words) {
                String cased = isUpperCase ? word.toUpperCase(Locale.ROOT) : word.toLowerCase(Locale.ROOT);
                add(group, word, cased, endsWithSpace);
            }
        }

        void names(String group, List<String> names, String suffix) {
            for (String name : names) {
                add(group, name, Sql.briefIdentifier(name) + suffix, false);
            }
        }

        private void add(String group, String name, String text, boolean endsWithSpace) {
            if (name.toLowerCase(Locale.ROOT).startsWith(start)
                    && Glyphs.harmless(name).equals(name)) {
                candidates.putIfAbsent(
                        text, new Candidate(typedQualifier + text, text, group, null, null, null, endsWithSpace));
            }
        }
    }
}
