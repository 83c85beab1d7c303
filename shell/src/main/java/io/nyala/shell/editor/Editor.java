package io.nyala.shell.editor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.nyala.shell.output.Glyphs;
import io.nyala.shell.syntax.Script;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jline.reader.CompletingParsedLine;
import org.jline.reader.EOFError;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.ParsedLine;
import org.jline.reader.Parser.ParseContext;
import org.jline.reader.Reference;
import org.jline.reader.UserInterruptException;
import org.jline.reader.impl.DefaultHighlighter;
import org.jline.terminal.Size;
import org.jline.terminal.Sized;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;

/** Reads entries from the terminal. One of several lines is edited as a whole, and is recalled as a whole. */
public final class Editor implements AutoCloseable {
    public static final int USUAL_COLUMNS = 80;
    public static final int USUAL_ROWS = 24;

    private static final int RECALLED_ENTRIES = 100_000;
    private static final String INDENT_OR_COMPLETE = "indent-or-complete";

    private final Terminal terminal;
    private final LineReader reader;

    /** @param onInterrupt is run at Ctrl-C, except during {@link #read} */
    public Editor(List<String> history, Completions completions, boolean hasColours, Runnable onInterrupt)
            throws IOException {
        // Questions to the terminal would delay the prompt, and swallow what is typed ahead.
        terminal = TerminalBuilder.builder()
                .system(true)
                .provider("ffm")
                .graphemeCluster(false)
                .encoding(UTF_8)
                .build();
        // As under expect, or in a new container. JLine would show no prompt at all.
        if (columns() == 0 || rows() == 0) {
            terminal.setSize((Sized) Size.of(USUAL_COLUMNS, USUAL_ROWS));
        }
        terminal.handle(Terminal.Signal.INT, _ -> onInterrupt.run());
        reader = LineReaderBuilder.builder()
                .terminal(terminal)
                .parser(Editor::parse)
                .highlighter(hasColours ? new SqlHighlighter() : new DefaultHighlighter())
                .completer((_, line, candidates) -> candidates.addAll(completions.at(line.line(), line.cursor())))
                .variable(LineReader.HISTORY_SIZE, RECALLED_ENTRIES)
                .variable(LineReader.SECONDARY_PROMPT_PATTERN, "%P > ")
                // Otherwise "!" and backslashes would be rewritten, as in bash.
                .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
                .option(LineReader.Option.HISTORY_REDUCE_BLANKS, false)
                .option(LineReader.Option.CASE_INSENSITIVE, true)
                .option(LineReader.Option.CASE_INSENSITIVE_SEARCH, true)
                .option(LineReader.Option.COMPLETE_MATCHER_TYPO, false)
                .option(LineReader.Option.LIST_PACKED, true)
                .build();
        reader.getHistory().attach(reader);
        history.forEach(reader.getHistory()::add);
        reader.getWidgets().put(INDENT_OR_COMPLETE, this::indentOrComplete);
        requireNonNull(reader.getKeyMaps().get(LineReader.MAIN)).bind(new Reference(INDENT_OR_COMPLETE), "\t");
    }

    /** Nothing, once the user has pressed Ctrl-D. */
    public Optional<String> read(String prompt) {
        while (true) {
            try {
                return Optional.of(reader.readLine(Glyphs.harmless(prompt).replace("%", "%%")));
            } catch (UserInterruptException _) {
                // Ctrl-C drops what was typed.
            } catch (EndOfFileException _) {
                return Optional.empty();
            }
        }
    }

    /** A tab that starts a further line is indentation, as it is in pasted SQL. */
    private boolean indentOrComplete() {
        String before = reader.getBuffer().upToCursor();
        int lineStart = before.lastIndexOf('\n');
        if (lineStart >= 0 && before.substring(lineStart).isBlank()) {
            reader.getBuffer().write('\t');
        } else {
            reader.callWidget(LineReader.COMPLETE_WORD);
        }
        return true;
    }

    private static ParsedLine parse(String text, int cursor, ParseContext context) {
        if (context == ParseContext.ACCEPT_LINE && !Script.parse(text).isReadyToRun()) {
            throw new EOFError(-1, cursor, "the statement goes on");
        }
        return new Typed(text, cursor, text.substring(Completions.startOfWord(text, cursor), cursor));
    }

    public int columns() {
        return terminal.getSize().getColumns();
    }

    public int rows() {
        return terminal.getSize().getRows();
    }

    @Override
    public void close() throws IOException {
        terminal.close();
    }

    /** The text with the word before the cursor, which is all that a completion replaces. */
    private record Typed(String line, int cursor, String word) implements CompletingParsedLine {
        @Override
        public int wordCursor() {
            return word.length();
        }

        @Override
        public int wordIndex() {
            return 0;
        }

        @Override
        public List<String> words() {
            return List.of(word);
        }

        @Override
        public CharSequence escape(CharSequence candidate, boolean isComplete) {
            return candidate;
        }

        @Override
        public int rawWordCursor() {
            return word.length();
        }

        @Override
        public int rawWordLength() {
            return word.length();
        }
    }
}
