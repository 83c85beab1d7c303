package io.nyala.shell;

import io.nyala.shell.editor.Completions;
import io.nyala.shell.editor.Editor;
import io.nyala.shell.editor.HistoryFile;
import io.nyala.shell.editor.ServerNames;
import io.nyala.shell.flag.Environment;
import io.nyala.shell.syntax.Command;
import io.nyala.shell.syntax.Script;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The interactive loop. Each entry runs on a virtual thread, because an interrupt closes the socket on which such a one
 * waits: that is how a second Ctrl-C gets away from a server that does not answer.
 */
final class Prompt {
    private static final Duration PATIENCE = Duration.ofSeconds(2);

    private final Interpreter interpreter;
    private final Link link;
    private final Outputs outputs;
    private final HistoryFile history;
    private final AtomicInteger interrupts = new AtomicInteger();
    private volatile @Nullable Thread worker;

    Prompt(Interpreter interpreter, Link link, Outputs outputs, HistoryFile history) {
        this.interpreter = interpreter;
        this.link = link;
        this.outputs = outputs;
        this.history = history;
    }

    void run(Environment environment) throws IOException {
        outputs.note(Help.VERSION + ". End SQL with a semicolon, or type help.\nTip: " + Help.tip());
        // The editor is made while the session is being opened.
        Thread connecting = start(() -> interpreter.run(Script.parse(Command.CONNECT.word()), /* isTyped= */ true));
        ServerNames names = new ServerNames(link::present, link::database);
        Completions completions = new Completions(
                names, Stream.of(ShellOption.values()).map(Enum::name).toList(), environment::path);
        try (Editor editor = new Editor(
                history.entries(), completions, environment.variable("NO_COLOR").isEmpty(), this::interrupt)) {
            outputs.measureScreenWith(() -> new Outputs.Screen(editor.columns(), editor.rows()));
            await(connecting);
            while (!interpreter.hasEnded()) {
                Optional<String> entry = editor.read(link.prompt());
                if (entry.isEmpty()) {
                    return;
                }
                history.add(entry.get());
                await(start(() -> interpreter.run(Script.parse(entry.get()), /* isTyped= */ true)));
                names.forget();
            }
        }
    }

    private Thread start(Runnable work) {
        interrupts.set(0);
        interpreter.resume();
        Thread started = Thread.ofVirtual().name("statement").start(work);
        worker = started;
        return started;
    }

    private void await(Thread thread) throws InterruptedIOException {
        try {
            thread.join();
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted");
        } finally {
            worker = null;
        }
    }

    /** Each signal has a thread of its own. */
    private void interrupt() {
        Thread running = worker;
        if (running == null) {
            return;
        }
        if (interrupts.incrementAndGet() > 1) {
            running.interrupt();
            return;
        }
        Thread.ofPlatform().name("cancellation").daemon().start(interpreter::cancel);
        try {
            if (!running.join(PATIENCE)) {
                outputs.messages().say("Still cancelling. Ctrl-C again drops the connection.");
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }
}
