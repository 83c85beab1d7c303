package io.nyala.shell;

import io.nyala.shell.client.ClientException;
import io.nyala.shell.editor.HistoryFile;
import io.nyala.shell.flag.Environment;
import io.nyala.shell.flag.Flag;
import io.nyala.shell.flag.Flags;
import io.nyala.shell.flag.Passwords;
import io.nyala.shell.flag.Routes;
import io.nyala.shell.flag.UsageException;
import io.nyala.shell.output.Destination;
import io.nyala.shell.output.Messages;
import io.nyala.shell.syntax.Script;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.InvalidPathException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The shell's entry point. Exits with 0 on success, 1 if a statement failed, 2 for a wrong command line, and 141, as
 * other programs do, if its output has lost its reader.
 */
public final class Shell {
    private static final int SUCCESS = 0;
    private static final int FAILURE = 1;
    private static final int USAGE = 2;
    private static final int BROKEN_PIPE = 141;
    private static final Duration LAST_WORDS = Duration.ofSeconds(5);

    private final InputStream in;
    private final OutputStream out;
    private final Messages messages;
    private final Environment environment;

    /** A shell inside another program, which has no terminal and reads no configuration unasked. */
    public Shell(InputStream in, OutputStream out, OutputStream err) {
        this(in, out, err, new Environment(Map.of(), /* isProcess= */ false));
    }

    public Shell(InputStream in, OutputStream out, OutputStream err, Environment environment) {
        this.in = in;
        this.out = out;
        this.environment = environment;
        messages = new Messages(err);
    }

    public static void main(String[] arguments) {
        Environment environment = new Environment(System.getenv(), /* isProcess= */ true);
        // kinit heeds this variable, and Java does not.
        environment.variable("KRB5_CONFIG").ifPresent(file -> System.setProperty("java.security.krb5.conf", file));
        Shell shell = new Shell(
                System.in,
                new FileOutputStream(FileDescriptor.out),
                new FileOutputStream(FileDescriptor.err),
                environment);
        System.exit(shell.run(arguments));
    }

    /** Returns the exit status. */
    public int run(String... arguments) {
        try {
            refuseGarbled(arguments);
            Flags flags = Flags.read(List.of(arguments), environment, messages::warn);
            if (flags.isOn(Flag.HELP) || flags.isOn(Flag.VERSION)) {
                Destination.of(out, false).print(flags.isOn(Flag.HELP) ? Flag.help() : List.of(Help.VERSION));
                return SUCCESS;
            }
            return converse(flags);
        } catch (UsageException e) {
            messages.say("nyala shell: " + e.getMessage() + ". --help lists the flags.");
            return USAGE;
        } catch (ClientException | IOException | InvalidPathException e) {
            messages.error(e.getMessage());
            return FAILURE;
        } catch (OutOfMemoryError _) {
            messages.error("the shell is out of memory. A smaller --fetch_size needs less.");
            return FAILURE;
        }
    }

    /** Java has replaced the bytes that it could not decode, and a statement would run with other text than was meant. */
    private static void refuseGarbled(String[] arguments) {
        for (String argument : arguments) {
            if (argument.indexOf('\uFFFD') >= 0) {
                throw new UsageException(
                        "an argument is not text in the locale's encoding, " + System.getProperty("native.encoding"));
            }
        }
    }

    private int converse(Flags flags) throws ClientException, IOException {
        boolean isAtPrompt = !flags.isOn(Flag.QUERY) && !flags.isOn(Flag.QUERY_FILE) && hasTerminal();
        Settings settings = new Settings(flags, isAtPrompt);
        Outputs outputs = new Outputs(out, messages, settings, flags, environment);
        HistoryFile history = isAtPrompt ? HistoryFile.of(flags, environment, messages::warn) : HistoryFile.none();
        Routes routes = new Routes(flags, environment, new Passwords(environment, in), messages::warn);
        try (Link link = new Link(routes, flags, outputs, isAtPrompt)) {
            Interpreter interpreter = new Interpreter(link, settings, outputs, flags, environment, history);
            cancelOnExit(interpreter);
            if (isAtPrompt) {
                outputs.emptyFiles();
                new Prompt(interpreter, link, outputs, history).run(environment);
                return SUCCESS;
            }
            Script script = script(flags);
            outputs.emptyFiles();
            link.connect("");
            boolean succeeded = interpreter.run(script, /* isTyped= */ false);
            return interpreter.hasLostReader() ? BROKEN_PIPE : succeeded ? SUCCESS : FAILURE;
        }
    }

    /** A signal that ends the process must not leave the statement running on the cluster. */
    private void cancelOnExit(Interpreter interpreter) {
        if (environment.isProcess()) {
            Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                try {
                    Thread.ofPlatform().daemon().start(interpreter::cancel).join(LAST_WORDS);
                } catch (InterruptedException _) {
                    Thread.currentThread().interrupt();
                }
            }));
        }
    }

    @SuppressWarnings("SystemConsoleNull") // Since JDK 25 it is null again where there is no terminal.
    private boolean hasTerminal() {
        return environment.isProcess() && System.console() != null;
    }

    private Script script(Flags flags) throws IOException {
        Optional<String> query = flags.get(Flag.QUERY);
        Optional<String> file = flags.get(Flag.QUERY_FILE);
        if (query.isPresent() && !(file.isPresent() && flags.isOnCommandLine(Flag.QUERY_FILE))) {
            return Script.parse(query.get());
        }
        return file.orElse("-").equals("-")
                ? Script.read(in, "standard input")
                : Script.read(environment.path(file.orElseThrow()));
    }
}
