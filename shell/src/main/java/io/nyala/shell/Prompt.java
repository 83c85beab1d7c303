package io.nyala.shell;

import java.io.IOException;
import java.nio.file.Path;
import org.jline.reader.EOFError;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.ParsedLine;
import org.jline.reader.Parser.ParseContext;
import org.jline.reader.UserInterruptException;
import org.jline.reader.impl.DefaultParser;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;

/** The interactive loop, with line editing and a history in which a statement of several lines is one entry. */
final class Prompt {
    private static final Path HISTORY = Path.of(System.getProperty("user.home"), ".nyala_history");

    private Prompt() {}

    static void run(Interpreter interpreter, String prompt) throws IOException {
        try (Terminal terminal = TerminalBuilder.builder().system(true).build()) {
            LineReader reader = reader(terminal);
            terminal.handle(Terminal.Signal.INT, _ -> interpreter.interrupt());
            while (!interpreter.hasEnded()) {
                try {
                    interpreter.run(Script.parse(reader.readLine(prompt)));
                } catch (UserInterruptException _) {
                    // Ctrl-C at the prompt drops what was typed.
                } catch (EndOfFileException _) {
                    return;
                }
            }
        }
    }

    private static LineReader reader(Terminal terminal) {
        return LineReaderBuilder.builder()
                .terminal(terminal)
                .parser(Prompt::parse)
                .variable(LineReader.HISTORY_FILE, HISTORY)
                .variable(LineReader.SECONDARY_PROMPT_PATTERN, "%P > ")
                // Otherwise "!" and backslashes would be rewritten, as in bash.
                .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
                .option(LineReader.Option.INSERT_TAB, true)
                .build();
    }

    private static ParsedLine parse(String text, int cursor, ParseContext context) {
        if (context == ParseContext.ACCEPT_LINE && !isReadyToRun(text)) {
            throw new EOFError(-1, cursor, "the statement goes on");
        }
        return new DefaultParser().parse(text, cursor, ParseContext.COMPLETE);
    }

    static boolean isReadyToRun(String text) {
        return Script.parse(text).isComplete() || Command.of(text).isPresent();
    }
}
