package io.nyala.shell;

import io.nyala.shell.client.ClientException;
import io.nyala.shell.client.Onlooker;
import io.nyala.shell.client.Operation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Shows how a statement is getting on, from a thread of its own. A quick one costs no call and shows nothing. */
final class Monitor implements AutoCloseable {
    private static final Duration FIRST_DELAY = Duration.ofMillis(300);
    private static final Duration PAUSE = Duration.ofMillis(200);
    private static final Duration LINK_DELAY = Duration.ofSeconds(2);
    private static final int BAR_CELLS = 30;
    private static final int PERCENT = 100;

    private final Operation operation;
    private final Outputs outputs;
    private final boolean showsBar;
    private final boolean showsSummary;
    private final long startNanos = System.nanoTime();
    private final CountDownLatch closed = new CountDownLatch(1);
    private Optional<String> webAddress;

    Monitor(Operation operation, Settings settings, Outputs outputs, Optional<String> webAddress) {
        this.operation = operation;
        this.outputs = outputs;
        this.webAddress = webAddress;
        showsBar = settings.isOn(ShellOption.LIVE_PROGRESS) && outputs.canShowStatus();
        showsSummary = settings.isOn(ShellOption.LIVE_SUMMARY) && outputs.canShowStatus();
        Thread.ofPlatform().name("monitor").daemon().start(this::watch);
    }

    private void watch() {
        try {
            if (!showsBar && !showsSummary) {
                if (outlasts(LINK_DELAY)) {
                    show(List.of());
                }
            } else if (outlasts(FIRST_DELAY)) {
                try (Onlooker onlooker = operation.onlook()) {
                    do {
                        show(status(onlooker));
                    } while (outlasts(PAUSE));
                }
            }
        } catch (ClientException | InterruptedException _) {
            // The thread that waits for the statement reports what has gone wrong.
        }
    }

    private boolean outlasts(Duration time) throws InterruptedException {
        return !closed.await(time.toMillis(), TimeUnit.MILLISECONDS);
    }

    private List<String> status(Onlooker onlooker) throws ClientException {
        List<String> lines = new ArrayList<>();
        if (showsBar) {
            lines.add(bar(onlooker.progress(), elapsed()));
        }
        if (showsSummary) {
            lines.addAll(onlooker.summary());
        }
        // What has scrolled off the screen could not be erased.
        return lines.subList(
                0, Math.min(lines.size(), Math.max(1, outputs.screen().rows() - 1)));
    }

    static String bar(Onlooker.Progress progress, Duration elapsed) {
        String time = String.format(Locale.ROOT, "%.1fs", elapsed.toMillis() / 1000.0);
        if (progress.isQueued()) {
            return "Queued for " + time + ": " + progress.remark();
        }
        double done = Math.clamp(progress.done(), 0, 1);
        int cells = (int) (done * BAR_CELLS);
        return String.format(
                        Locale.ROOT,
                        "%s%s %3d%%  %s  %s",
                        "█".repeat(cells),
                        "░".repeat(BAR_CELLS - cells),
                        (int) (done * PERCENT),
                        time,
                        progress.remark().toLowerCase(Locale.ROOT))
                .stripTrailing();
    }

    private synchronized void show(List<String> status) {
        if (closed.getCount() == 0) {
            return;
        }
        if (webAddress.isPresent() && elapsed().compareTo(LINK_DELAY) >= 0) {
            outputs.note(
                    "Query state can be monitored at: " + webAddress.get() + "/query_plan?query_id=" + operation.id());
            webAddress = Optional.empty();
        }
        outputs.messages().showStatus(status, outputs.screen().columns());
    }

    private Duration elapsed() {
        return Duration.ofNanos(System.nanoTime() - startNanos);
    }

    @Override
    public synchronized void close() {
        closed.countDown();
        outputs.messages().eraseStatus();
    }
}
