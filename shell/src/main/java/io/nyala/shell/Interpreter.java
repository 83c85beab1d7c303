package io.nyala.shell;

import io.nyala.shell.client.ClientException;
import io.nyala.shell.client.Session;
import io.nyala.shell.editor.HistoryFile;
import io.nyala.shell.flag.Environment;
import io.nyala.shell.flag.Flag;
import io.nyala.shell.flag.Flags;
import io.nyala.shell.output.Destination;
import io.nyala.shell.syntax.Command;
import io.nyala.shell.syntax.Script;
import io.nyala.shell.syntax.Secrets;
import io.nyala.shell.syntax.Sql;
import io.nyala.shell.syntax.Variables;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Runs scripts: obeys the shell's own commands, and hands the rest to the server. */
final class Interpreter {
    private static final int MAX_NESTING = 32;

    private final Link link;
    private final Outputs outputs;
    private final Environment environment;
    private final HistoryFile history;
    private final Variables variables = new Variables();
    private final StatementRunner runner;
    private final Assignments assignments;
    private final boolean goesOnAfterFailure;
    private int nesting;
    private boolean hasQuit;
    private boolean hasLostReader;

    Interpreter(
            Link link, Settings settings, Outputs outputs, Flags flags, Environment environment, HistoryFile history) {
        this.link = link;
        this.outputs = outputs;
        this.environment = environment;
        this.history = history;
        runner = new StatementRunner(link, settings, outputs, flags);
        assignments = new Assignments(link, settings, variables, outputs, runner);
        goesOnAfterFailure = flags.isOn(Flag.IGNORE_QUERY_FAILURE);
        flags.forEachPair(Flag.VAR, (name, value) -> variables.set(name, variables.expand(value)));
    }

    /**
     * Returns whether all statements succeeded.
     *
     * @param isTyped whether the user sees the statements already
     */
    boolean run(Script script, boolean isTyped) {
        boolean succeeded = true;
        for (String statement : script.statements()) {
            if (hasEnded() || !(succeeded || goesOnAfterFailure)) {
                break;
            }
            if (runner.isCancelled()) {
                return false;
            }
            boolean isDone = attempt(statement, isTyped);
            if (!isDone && !isTyped && !hasLostReader && nesting < 2) {
                outputs.messages().say("Could not execute command: " + Secrets.echo(statement, statement));
            }
            succeeded &= isDone;
        }
        return succeeded;
    }

    private boolean attempt(String statement, boolean isTyped) {
        String expanded = statement;
        try {
            expanded = variables.expand(statement);
            Optional<Command.Use> use = Command.of(expanded);
            if (use.isPresent()) {
                return obey(use.get().command(), use.get().argument());
            }
            if (!isTyped) {
                outputs.note("Query: " + Secrets.echo(statement, expanded));
            }
            return runner.run(expanded);
        } catch (IOException e) {
            hasLostReader = Destination.isBrokenPipe(e);
            if (!hasLostReader) {
                outputs.messages().error(e.getMessage());
            }
        } catch (ClientException e) {
            String message = String.valueOf(e.getMessage());
            outputs.messages().error(isTyped ? message : Secrets.error(statement, expanded, message));
        } catch (IllegalArgumentException e) {
            outputs.messages().error(e.getMessage());
        }
        return false;
    }

    private boolean obey(Command command, String argument) throws ClientException, IOException {
        switch (command) {
            case CONNECT -> link.connect(argument);
            case USE -> assignments.use(needed(command, argument));
            case SET -> {
                return assignments.set(argument);
            }
            case UNSET -> assignments.unset(needed(command, argument));
            case SUMMARY -> {
                try (Destination results = outputs.results()) {
                    results.print(report(command, argument, runner.summary()));
                }
            }
            case PROFILE -> outputs.printProfile(report(command, argument, runner.profile()), /* isUnasked= */ false);
            case SOURCE -> {
                return runNested(Script.read(environment.path(Sql.unquoted(needed(command, argument)))), false);
            }
            case HISTORY -> outputs.print(history.listing());
            case RERUN -> {
                String entry = history.entry(needed(command, argument));
                outputs.messages().say("Rerunning " + Secrets.echo(entry, entry));
                return runNested(Script.parse(entry), true);
            }
            case SHELL -> runOutside(needed(command, argument));
            case VERSION ->
                outputs.print(List.of(
                        "Shell version: " + Help.VERSION,
                        "Server version: "
                                + link.server().map(Session.Server::version).orElse("Not Connected")));
            case HELP -> outputs.print(Help.about(argument));
            case TIP -> outputs.messages().say(Help.tip());
            case QUIT -> hasQuit = true;
        }
        return true;
    }

    private static String needed(Command command, String argument) {
        if (argument.isEmpty()) {
            throw new IllegalArgumentException("Usage: " + command.usage());
        }
        return argument;
    }

    /** Impala has a report for each attempt at a query, and the argument chooses. Here one report tells of all. */
    private static List<String> report(Command command, String attempts, List<String> lines) {
        if (!attempts.matches("(?i)|all|latest|original")) {
            throw new IllegalArgumentException("Usage: " + command.usage());
        }
        if (lines.isEmpty()) {
            throw new IllegalArgumentException("the last statement has no " + command.word());
        }
        return lines;
    }

    private boolean runNested(Script script, boolean isTyped) {
        if (nesting == MAX_NESTING) {
            // With -c, a file that sources itself twice would otherwise never end.
            runner.cancel();
            throw new IllegalArgumentException("source and rerun are nested more than " + MAX_NESTING + " deep");
        }
        nesting++;
        try {
            return run(script, isTyped);
        } finally {
            nesting--;
        }
    }

    /** As in impala-shell, the command's failure is not the script's. */
    private void runOutside(String commandLine) throws IOException {
        Process process =
                new ProcessBuilder("/bin/sh", "-c", commandLine).inheritIO().start();
        try {
            int status = process.waitFor();
            if (status != 0) {
                outputs.messages().warn("the command ended with status " + status);
            }
        } catch (InterruptedException _) {
            process.destroy();
            Thread.currentThread().interrupt();
        }
    }

    /** Whether the user has quit, or nobody reads the output any more. */
    boolean hasEnded() {
        return hasQuit || hasLostReader;
    }

    boolean hasLostReader() {
        return hasLostReader;
    }

    /** Cancels the running statement, and skips all others until {@link #resume}. Any thread may call this. */
    void cancel() {
        runner.cancel();
    }

    void resume() {
        runner.resume();
    }
}
