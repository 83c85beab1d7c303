package io.nyala.daemon.web.pages;

import com.sun.management.HotSpotDiagnosticMXBean;
import io.nyala.daemon.web.Page;
import io.nyala.daemon.web.Refusal;
import io.nyala.daemon.web.Visit;
import io.nyala.daemon.web.view.Answer;
import io.nyala.daemon.web.view.Cell;
import io.nyala.daemon.web.view.Facts;
import io.nyala.daemon.web.view.Html;
import io.nyala.daemon.web.view.Link;
import io.nyala.daemon.web.view.Table;
import io.nyala.daemon.web.view.Tone;
import io.nyala.daemon.web.view.View;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jdk.management.VirtualThreadSchedulerMXBean;

/** The platform threads with their stacks, the busiest first. */
final class ThreadsPage implements Page {
    private static final int MAX_FRAMES = 64;

    private record Entry(ThreadInfo thread, Duration processorTime) {}

    @Override
    public View answer(Visit visit) {
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        VirtualThreadSchedulerMXBean virtual = ManagementFactory.getPlatformMXBean(VirtualThreadSchedulerMXBean.class);
        List<Entry> entries = Stream.of(threads.dumpAllThreads(false, false, MAX_FRAMES))
                .map(thread -> new Entry(
                        thread, Duration.ofNanos(Math.max(0, threads.getThreadCpuTime(thread.getThreadId())))))
                .sorted(Comparator.comparing(Entry::processorTime).reversed())
                .toList();
        return new View("Threads")
                .lead("Statements, calls and reads of files wait on virtual threads, which only the full dump lists.")
                .filtered("Filter threads and stacks")
                .tool(Html.link(Link.to("/stacks")).set("class", "button").add("Full dump"))
                .add(Facts.tiles()
                        .add("total_threads", "Platform threads", Cell.number(entries.size()))
                        .add("peak_threads", "At the peak", Cell.number(threads.getPeakThreadCount()))
                        .add(
                                "virtual_threads_mounted",
                                "Virtual, running",
                                Cell.number(virtual.getMountedVirtualThreadCount()))
                        .add(
                                "virtual_threads_queued",
                                "Virtual, ready to run",
                                Cell.number(virtual.getQueuedVirtualThreadCount())))
                .add(new Table<>("threads", entries)
                        .column(
                                "name",
                                "Thread",
                                entry -> Cell.text(entry.thread().getThreadName()))
                        .column("state", "State", entry -> state(entry.thread().getThreadState()))
                        .column("cpu_time_ms", "Processor time", entry -> Cell.duration(entry.processorTime()))
                        .column("stack", "Stack", entry -> stack(entry.thread().getStackTrace()))
                        .field("id", entry -> entry.thread().getThreadId())
                        .identifiedBy(entry -> Long.toString(entry.thread().getThreadId())));
    }

    private static Cell state(Thread.State state) {
        return Cell.badge(
                state.name(),
                switch (state) {
                    case RUNNABLE -> Tone.BUSY;
                    case BLOCKED -> Tone.WARNING;
                    default -> Tone.PLAIN;
                });
    }

    private static Cell stack(StackTraceElement[] frames) {
        if (frames.length == 0) {
            return Cell.NONE;
        }
        // The JDK's own frames tell only that it waits.
        StackTraceElement telling = Stream.of(frames)
                .filter(frame -> frame.getModuleName() == null)
                .findFirst()
                .orElse(frames[0]);
        String top = telling.getClassName().replaceFirst(".*\\.", "") + "." + telling.getMethodName();
        return Cell.folded(
                top, Stream.of(frames).map(StackTraceElement::toString).collect(Collectors.joining("\n")));
    }

    /** The JVM tells of virtual threads only by way of a file. One dump is made at a time. */
    synchronized Answer dump(Visit visit) {
        try {
            Path directory = Files.createTempDirectory("nyala-threads");
            Path file = directory.resolve("dump").toAbsolutePath();
            try {
                ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
                        .dumpThreads(file.toString(), HotSpotDiagnosticMXBean.ThreadDumpFormat.TEXT_PLAIN);
                return Answer.Text.plain(Files.readString(file));
            } finally {
                Files.deleteIfExists(file);
                Files.delete(directory);
            }
        } catch (IOException e) {
            throw new Refusal(503, "The dump cannot be written to the temporary directory: " + e);
        }
    }
}
