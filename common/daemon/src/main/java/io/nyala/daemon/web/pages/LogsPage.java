package io.nyala.daemon.web.pages;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.AppenderBase;
import io.nyala.daemon.LogLayout;
import io.nyala.daemon.security.Secrets;
import io.nyala.daemon.web.Page;
import io.nyala.daemon.web.Visit;
import io.nyala.daemon.web.view.Cell;
import io.nyala.daemon.web.view.Table;
import io.nyala.daemon.web.view.Tone;
import io.nyala.daemon.web.view.View;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.Collectors;

/** Keeps the end of the log in memory, wherever the log itself goes, and shows it. */
final class LogsPage extends AppenderBase<ILoggingEvent> implements Page, AutoCloseable {
    private static final int MAX_ENTRIES = 5000;
    private static final int MAX_CHARACTERS = 1 << 20;
    private static final int MAX_ENTRY_CHARACTERS = 16 << 10;

    private record Entry(long number, Level level, String text) {}

    private final Logger root;
    private final Deque<Entry> entries = new ArrayDeque<>();
    private long count;
    private int characters;

    LogsPage(LoggerContext loggers) {
        root = loggers.getLogger(Logger.ROOT_LOGGER_NAME);
    }

    void attach() {
        setContext(root.getLoggerContext());
        start();
        root.addAppender(this);
    }

    @Override
    protected synchronized void append(ILoggingEvent event) {
        String line = Secrets.hide(LogLayout.line(event)).stripTrailing();
        String text = line.length() > MAX_ENTRY_CHARACTERS ? line.substring(0, MAX_ENTRY_CHARACTERS) + "…" : line;
        entries.addFirst(new Entry(++count, event.getLevel(), text));
        characters += text.length();
        while (entries.size() > MAX_ENTRIES || characters > MAX_CHARACTERS) {
            characters -= entries.removeLast().text().length();
        }
    }

    private synchronized List<Entry> newestFirst() {
        return List.copyOf(entries);
    }

    @Override
    public View answer(Visit visit) {
        List<Entry> shown = newestFirst();
        View view = new View("Log")
                .lead("The latest entries, the newest first. Filter by a query's id to follow that query.")
                .filtered("Filter the log")
                .liveEvery(2)
                .add(new Table<>("entries", shown)
                        .column(
                                "level",
                                "Level",
                                entry -> Cell.badge(entry.level().toString(), tone(entry.level())))
                        .column("text", "Entry", entry -> text(entry.text()))
                        .identifiedBy(entry -> Long.toString(entry.number()))
                        .whenEmpty("Nothing has been logged yet."));
        return visit.wantsJson()
                ? view.field("log", shown.reversed().stream().map(Entry::text).collect(Collectors.joining("\n")))
                : view;
    }

    private static Cell text(String text) {
        int end = text.indexOf('\n');
        return end < 0 ? Cell.code(text) : Cell.folded(text.substring(0, end), text);
    }

    private static Tone tone(Level level) {
        return level.isGreaterOrEqual(Level.ERROR)
                ? Tone.BAD
                : level.isGreaterOrEqual(Level.WARN) ? Tone.WARNING : Tone.PLAIN;
    }

    @Override
    public void close() {
        root.detachAppender(this);
        stop();
    }
}
