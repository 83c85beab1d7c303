package io.nyala.shell.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Standard error. Below the messages there may be a status, which each new one replaces and which makes way for all
 * other output. Any thread may use this.
 */
public final class Messages {
    private static final String LINE_UP = "\033[A";
    private static final String ERASE_BELOW = "\033[J";

    @FunctionalInterface
    public interface Printing {
        void run() throws IOException;
    }

    private final PrintStream err;
    private int statusLines;

    public Messages(OutputStream err) {
        this.err = new PrintStream(err, false, UTF_8);
    }

    public synchronized void say(String text) {
        write(erasure() + Glyphs.harmless(text) + "\n");
    }

    public void warn(String text) {
        say("WARNING: " + text);
    }

    public void error(@Nullable String text) {
        say("ERROR: " + text);
    }

    /** Only for a terminal. The lines are cut to its width, since one that wraps could not be taken back. */
    public synchronized void showStatus(List<String> lines, int columns) {
        List<String> shown = lines.stream()
                .map(line -> Glyphs.fitted(String.join(" ", Glyphs.lines(line)), columns - 1))
                .toList();
        write(erasure() + String.join("\n", shown));
        statusLines = shown.size();
    }

    public synchronized void eraseStatus() {
        write(erasure());
    }

    /** Keeps the status away while something else writes to the same terminal. */
    public synchronized void withoutStatus(Printing printing) throws IOException {
        eraseStatus();
        printing.run();
    }

    private String erasure() {
        int lines = statusLines;
        statusLines = 0;
        return lines == 0 ? "" : "\r" + LINE_UP.repeat(lines - 1) + ERASE_BELOW;
    }

    private void write(String text) {
        err.writeBytes(text.getBytes(UTF_8));
        err.flush();
    }
}
