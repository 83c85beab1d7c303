package io.nyala.shell;

import io.nyala.shell.client.ClientException;
import io.nyala.shell.client.Operation;
import io.nyala.shell.client.Operation.Report;
import io.nyala.shell.client.Session;
import io.nyala.shell.output.ResultPrinter;
import java.io.PrintStream;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Runs statements and shell commands in one session, and prints what comes of them. */
final class Interpreter {
    private final Session session;
    private final ShellOptions options;
    private final PrintStream out;
    private final PrintStream err;
    private final Map<Report, List<String>> lastReports = new EnumMap<>(Report.class);
    private volatile @Nullable Operation running;
    private volatile boolean interrupted;
    private boolean quitting;
    private boolean connectionLost;

    Interpreter(Session session, ShellOptions options, PrintStream out, PrintStream err) {
        this.session = session;
        this.options = options;
        this.out = out;
        this.err = err;
    }

    /** Returns whether all statements succeeded. */
    boolean run(Script script) {
        interrupted = false;
        boolean succeeded = true;
        for (String statement : script.statements()) {
            if (hasEnded() || interrupted || !(succeeded || options.continueAfterFailure)) {
                break;
            }
            succeeded &= run(statement);
        }
        return succeeded && !interrupted;
    }

    private boolean run(String statement) {
        try {
            Optional<Command> command = Command.of(statement);
            if (command.isPresent()) {
                return obey(command.get());
            }
            execute(statement);
            return true;
        } catch (ClientException e) {
            out.flush();
            err.println("ERROR: " + e.getMessage());
            connectionLost = e.isConnectionLost();
            return false;
        } finally {
            out.flush();
        }
    }

    /** Whether the user has quit, the server has gone, or nobody reads the output any more. */
    boolean hasEnded() {
        return quitting || connectionLost || out.checkError();
    }

    boolean isConnectionLost() {
        return connectionLost;
    }

    /** Cancels the running statement and skips the rest of its script. Any thread may call this. */
    void interrupt() {
        interrupted = true;
        Operation operation = running;
        if (operation != null) {
            try {
                operation.cancel();
            } catch (ClientException e) {
                err.println("Could not cancel the statement: " + e.getMessage());
            }
        }
    }

    private boolean obey(Command command) {
        return switch (command) {
            case SUMMARY -> show(Report.SUMMARY);
            case PROFILE -> show(Report.PROFILE);
            case HELP -> {
                err.println(Command.HELP_TEXT);
                yield true;
            }
            case QUIT, EXIT -> {
                quitting = true;
                yield true;
            }
        };
    }

    private boolean show(Report report) {
        List<String> lines = lastReports.getOrDefault(report, List.of());
        if (lines.isEmpty()) {
            err.println("ERROR: the last statement has no " + report.name().toLowerCase(Locale.ROOT));
        }
        lines.forEach(out::println);
        return !lines.isEmpty();
    }

    private void execute(String sql) throws ClientException {
        long start = System.nanoTime();
        lastReports.clear();
        try (Operation operation = session.submit(sql)) {
            running = operation;
            try {
                if (interrupted) {
                    operation.cancel();
                }
                String outcome = printResult(operation);
                if (!options.quiet) {
                    err.printf(Locale.ROOT, "%s in %.2fs%n", outcome, (System.nanoTime() - start) / 1e9);
                }
            } finally {
                running = null;
                collectReports(operation);
            }
        }
    }

    /** Returns what happened, in words. */
    private String printResult(Operation operation) throws ClientException {
        List<String> columnNames = operation.await();
        if (columnNames.isEmpty()) {
            return "Done";
        }
        ResultPrinter printer = options.printer(out, columnNames);
        long count = 0;
        while (operation.hasMoreRows() && !out.checkError()) {
            List<List<String>> rows = operation.fetch();
            printer.add(rows);
            count += rows.size();
        }
        printer.finish();
        out.flush();
        return "Fetched " + count + " row(s)";
    }

    /** Reads the reports now, so that the server need not keep the statement open while the user thinks. */
    private void collectReports(Operation operation) {
        for (Report report : Report.values()) {
            try {
                lastReports.put(report, operation.report(report));
            } catch (ClientException _) {
                // The statement's own outcome matters more, and asking for this report will say that there is none.
            }
        }
        lastReports.getOrDefault(Report.WARNINGS, List.of()).forEach(line -> err.println("WARNING: " + line));
        if (options.showProfiles) {
            PrintStream target = options.delimited ? err : out;
            lastReports.getOrDefault(Report.PROFILE, List.of()).forEach(target::println);
        }
    }
}
