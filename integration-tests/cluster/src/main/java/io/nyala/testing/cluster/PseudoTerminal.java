package io.nyala.testing.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.time.Duration;
import java.util.regex.Pattern;
import org.jline.utils.ScreenTerminal;

/** A program on a real pseudo-terminal, which util-linux's {@code script} makes, and a screen that shows its output. */
public final class PseudoTerminal implements AutoCloseable {
    public static final String UP = "\033OA";
    public static final String CTRL_C = "\003";
    public static final String CTRL_D = "\004";

    private static final int COLUMNS = 140;
    private static final int ROWS = 60;
    private static final Duration TIMEOUT = Duration.ofSeconds(45);
    private static final long POLL_MILLIS = 50;

    private final ScreenTerminal screen = new ScreenTerminal(COLUMNS, ROWS);
    private final StringWriter received = new StringWriter();
    private final Process process;

    public PseudoTerminal(ProcessBuilder program) throws IOException {
        this(program, /* tellsSize= */ true);
    }

    public PseudoTerminal(ProcessBuilder program, boolean tellsSize) throws IOException {
        String quoted = program.command().stream()
                .map(word -> "'" + word.replace("'", "'\\''") + "'")
                .collect(joining(" "));
        // A build that runs in the background hands down that Ctrl-C is ignored.
        String command = "stty cols %d rows %d; exec env --default-signal=INT %s"
                .formatted(tellsSize ? COLUMNS : 0, tellsSize ? ROWS : 0, quoted);
        program.environment().put("TERM", "xterm");
        process = program.command("script", "--quiet", "--return", "--command", command, "/dev/null")
                .redirectErrorStream(true)
                .start();
        Thread.ofPlatform().daemon().start(this::show);
    }

    private void show() {
        char[] buffer = new char[4096];
        try (Reader output = process.inputReader(UTF_8)) {
            for (int count = output.read(buffer); count >= 0; count = output.read(buffer)) {
                received.write(buffer, 0, count);
                screen.write(new String(buffer, 0, count));
            }
        } catch (IOException _) {
            // The program has been ended.
        }
    }

    public PseudoTerminal type(String keys) throws IOException {
        process.getOutputStream().write(keys.getBytes(UTF_8));
        process.getOutputStream().flush();
        return this;
    }

    /** Waits until the screen has a match of a regular expression, and returns the screen. */
    public String awaitScreen(String expected) throws InterruptedException {
        Pattern pattern = Pattern.compile(expected, Pattern.DOTALL);
        long start = System.nanoTime();
        while (true) {
            String shown = screen.toString()
                    .lines()
                    .map(String::stripTrailing)
                    .collect(joining("\n"))
                    .stripTrailing();
            if (pattern.matcher(shown).find()) {
                return shown;
            } else if (System.nanoTime() - start > TIMEOUT.toNanos()) {
                throw new AssertionError("expected " + expected + " on the screen, which has:\n" + shown);
            }
            Thread.sleep(POLL_MILLIS);
        }
    }

    /** All that the program has sent, with its control sequences. */
    public String received() {
        return received.toString();
    }

    public int exitStatus() throws InterruptedException {
        return ShellProcess.statusOf(process);
    }

    @Override
    public void close() {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly();
    }
}
