package io.nyala.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nyala.shell.client.ClientException;
import io.nyala.shell.client.Session;
import java.io.BufferedOutputStream;
import java.io.Console;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Optional;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;

/** The shell's entry point. Exits with 0 on success, 1 if a statement failed, and 2 for a wrong command line. */
public final class Shell {
    private static final int SUCCESS = 0;
    private static final int FAILURE = 1;
    private static final int USAGE = 2;
    private static final String BYTE_ORDER_MARK = "\uFEFF";

    private final ShellOptions options = new ShellOptions();
    private final InputStream in;
    private final PrintStream out;
    private final PrintStream err;

    public Shell(InputStream in, PrintStream out, PrintStream err) {
        this.in = in;
        this.out = out;
        this.err = err;
    }

    public static void main(String[] arguments) {
        // Results are UTF-8 whatever the locale says.
        PrintStream out =
                new PrintStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.out)), false, UTF_8);
        PrintStream err = new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8);
        System.exit(new Shell(System.in, out, err).run(arguments));
    }

    /** Returns the exit status. */
    public int run(String... arguments) {
        try {
            CommandLine parser = options.parse(arguments);
            if (options.help) {
                parser.usage(out);
                return SUCCESS;
            }
            return converse(script()) && !out.checkError() ? SUCCESS : FAILURE;
        } catch (ParameterException e) {
            err.println("nyala shell: " + e.getMessage() + ". --help lists the options.");
            return USAGE;
        } catch (ClientException | IOException e) {
            err.println("ERROR: " + e.getMessage());
            return FAILURE;
        } finally {
            out.flush();
        }
    }

    private boolean converse(Optional<Script> script) throws ClientException, IOException {
        try (Session session = Session.open(options.endpoint)) {
            for (String statement : options.sessionSetUp()) {
                session.execute(statement);
            }
            Interpreter interpreter = new Interpreter(session, options, out, err);
            if (script.isPresent()) {
                return runCancellingOnExit(interpreter, script.get());
            }
            if (!options.quiet) {
                err.println("Connected to " + options.endpoint + ". End statements with a semicolon, or type help.");
            }
            Prompt.run(interpreter, "nyala> ");
            return !interpreter.isConnectionLost();
        }
    }

    private static boolean runCancellingOnExit(Interpreter interpreter, Script script) {
        // Ctrl-C ends the process, and must not leave the statement running on the cluster.
        Runtime.getRuntime().addShutdownHook(new Thread(interpreter::interrupt));
        return interpreter.run(script);
    }

    /** The statements to run, or nothing if the user is to be asked for them. */
    @SuppressWarnings("SystemConsoleNull") // Since JDK 25 it is null again where there is no terminal.
    private Optional<Script> script() throws IOException {
        if (options.query != null) {
            return Optional.of(Script.parse(options.query));
        }
        if (options.file != null && !options.file.equals("-")) {
            try (InputStream file = new FileInputStream(options.file)) {
                return Optional.of(read(file, options.file));
            }
        }
        Console console = System.console();
        boolean interactive = options.file == null && console != null && console.isTerminal();
        return interactive ? Optional.empty() : Optional.of(read(in, "standard input"));
    }

    private static Script read(InputStream source, String name) throws IOException {
        try {
            String text = UTF_8.newDecoder()
                    .decode(ByteBuffer.wrap(source.readAllBytes()))
                    .toString();
            return Script.parse(text.startsWith(BYTE_ORDER_MARK) ? text.substring(1) : text);
        } catch (CharacterCodingException e) {
            throw new IOException(name + " is not UTF-8 text", e);
        }
    }
}
