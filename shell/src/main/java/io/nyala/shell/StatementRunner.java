package io.nyala.shell;

import io.nyala.shell.client.ClientException;
import io.nyala.shell.client.Operation;
import io.nyala.shell.client.Operation.Report;
import io.nyala.shell.client.Session;
import io.nyala.shell.flag.Flag;
import io.nyala.shell.flag.Flags;
import io.nyala.shell.output.Destination;
import io.nyala.shell.output.ResultPrinter;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sends SQL to the server and prints what comes of it. It keeps the last statement's summary and profile. */
final class StatementRunner {
    private final Link link;
    private final Settings settings;
    private final Outputs outputs;
    private final boolean showsProfiles;
    private final boolean alwaysCountsRows;
    private List<String> summary = List.of();
    private List<String> profile = List.of();
    private volatile @Nullable Operation running;
    private volatile boolean isCancelled;

    StatementRunner(Link link, Settings settings, Outputs outputs, Flags flags) {
        this.link = link;
        this.settings = settings;
        this.outputs = outputs;
        showsProfiles = flags.isOn(Flag.SHOW_PROFILES);
        alwaysCountsRows = flags.isOn(Flag.BEESWAX_COMPAT_NUM_ROWS);
    }

    /** Returns false if it was cancelled on the way. */
    boolean run(String sql) throws ClientException, IOException {
        summary = List.of();
        profile = List.of();
        try (Destination results = outputs.results()) {
            Session session = link.session();
            return !isCancelled && run(sql, session, results);
        } finally {
            if (showsProfiles && !profile.isEmpty()) {
                outputs.printProfile(profile, /* isUnasked= */ true);
            }
        }
    }

    private boolean run(String sql, Session session, Destination results) throws ClientException, IOException {
        long start = System.nanoTime();
        try (Operation operation = session.submit(sql)) {
            Optional<String> fetched = finish(operation, results);
            if (isCancelled && operation.hasMoreRows()) {
                outputs.messages().say("Cancelled");
                return false;
            }
            String time = String.format(Locale.ROOT, "%.2fs", (System.nanoTime() - start) / 1e9);
            Optional<String> outcome =
                    fetched.isPresent() ? fetched : operation.closeForChanges().map(StatementRunner::describe);
            String otherwise = alwaysCountsRows ? "Fetched 0 row(s) in " : "Time elapsed: ";
            outputs.note(outcome.map(text -> text + " in ").orElse(otherwise) + time);
            return true;
        } catch (ClientException e) {
            if (e.isConnectionLost()) {
                link.close();
                throw new IOException(
                        e.getMessage() + ". The statement may have taken effect, and is not sent again.", e);
            }
            throw e;
        }
    }

    /** Returns how many rows were fetched, in words, if the statement has a result. */
    private Optional<String> finish(Operation operation, Destination results) throws ClientException, IOException {
        running = operation;
        try (Monitor _ = new Monitor(operation, settings, outputs, link.server().flatMap(Session.Server::webAddress))) {
            if (isCancelled) {
                operation.cancel();
            }
            List<String> header = operation.await();
            return header.isEmpty()
                    ? Optional.empty()
                    : Optional.of("Fetched " + print(operation, header, results) + " row(s)");
        } finally {
            running = null;
            collectReports(operation);
        }
    }

    private long print(Operation operation, List<String> header, Destination results)
            throws ClientException, IOException {
        ResultPrinter printer = settings.printer(results, header);
        long count = 0;
        while (operation.hasMoreRows() && (!isCancelled || operation.hasTakenEffect())) {
            List<List<String>> rows = operation.fetch(settings.fetchSize(), settings.notation());
            count += rows.size();
            outputs.messages().withoutStatus(() -> {
                printer.add(rows);
                if (!operation.hasMoreRows()) {
                    printer.finish();
                }
                results.writer().flush();
            });
        }
        return count;
    }

    private static String describe(Operation.Changes changes) {
        return (changes.modified() == 0 && changes.deleted() > 0
                        ? "Deleted " + changes.deleted()
                        : "Modified " + changes.modified())
                + " row(s)"
                + changes.refused().map(count -> ", " + count + " row error(s)").orElse("");
    }

    /** Reads the reports now, so that the server need not keep the statement open while the user thinks. */
    private void collectReports(Operation operation) {
        try {
            operation.report(Report.WARNINGS).forEach(outputs.messages()::warn);
            summary = operation.report(Report.SUMMARY);
            profile = settings.profilesAsJson()
                    ? List.of(operation.profileAsJson())
                    : Stream.concat(Stream.of("Query Runtime Profile:"), operation.report(Report.PROFILE).stream())
                            .toList();
        } catch (ClientException _) {
            // The statement's own outcome matters more, and asking for a report will say that there is none.
        }
    }

    List<String> summary() {
        return summary;
    }

    List<String> profile() {
        return profile;
    }

    /** Cancels the running statement, and keeps others from starting until {@link #resume}. Any thread may call this. */
    void cancel() {
        isCancelled = true;
        Operation operation = running;
        if (operation != null) {
            try {
                operation.cancel();
            } catch (ClientException e) {
                if (e.isConnectionLost()) {
                    outputs.messages().warn("could not cancel the statement: " + e.getMessage());
                }
            }
        }
    }

    boolean isCancelled() {
        return isCancelled;
    }

    void resume() {
        isCancelled = false;
    }
}
