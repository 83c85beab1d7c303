package io.nyala.daemon.web.pages;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import io.nyala.daemon.web.Page;
import io.nyala.daemon.web.Refusal;
import io.nyala.daemon.web.Visit;
import io.nyala.daemon.web.view.Cell;
import io.nyala.daemon.web.view.Html;
import io.nyala.daemon.web.view.Table;
import io.nyala.daemon.web.view.Tone;
import io.nyala.daemon.web.view.View;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.slf4j.LoggerFactory;

/** Shows and changes how much is logged, until the daemon ends. */
final class LogLevelPage implements Page {
    static final String SET = "/set_java_loglevel";
    static final String RESET = "/reset_java_loglevel";

    private static final org.slf4j.Logger log = LoggerFactory.getLogger(LogLevelPage.class);
    private static final String OWN_PACKAGE = "io.nyala";
    private static final List<Level> LEVELS =
            List.of(Level.TRACE, Level.DEBUG, Level.INFO, Level.WARN, Level.ERROR, Level.OFF);

    private final LoggerContext loggers;
    /** Of the loggers that were changed here. Empty for one that had its parent's level. */
    private final Map<Logger, Optional<Level>> original = new HashMap<>();

    LogLevelPage(LoggerContext loggers) {
        this.loggers = loggers;
    }

    @Override
    public synchronized View answer(Visit visit) {
        List<Logger> set = loggers.getLoggerList().stream()
                .filter(logger -> logger.getLevel() != null)
                .toList();
        return new View("Log levels")
                .lead("A change holds for a package or class and all below it, until the daemon ends.")
                .tool(Html.form("post", RESET).add(Html.tag("button").add("Undo all changes")))
                .add(_ -> form())
                .add(new Table<>("loggers", set)
                        .column("name", "Package or class", logger -> Cell.code(logger.getName()))
                        .column(
                                "level",
                                "Level",
                                logger -> Cell.badge(logger.getLevel().toString(), Tone.PLAIN))
                        .column("is_changed", "Changed here", logger -> Cell.yesOrNo(original.containsKey(logger))));
    }

    private static Html form() {
        return Html.form("post", SET)
                .set("class", "card padded tools")
                .add(Html.tag("label").set("for", "class").add("Package or class"))
                .add(Html.tag("input")
                        .set("id", "class")
                        .set("name", "class")
                        .set("size", 40)
                        .set("value", OWN_PACKAGE)
                        .set("required", ""))
                .add(Html.tag("select")
                        .set("name", "level")
                        .set("aria-label", "Level")
                        .addEach(
                                LEVELS,
                                level -> Html.tag("option")
                                        .setIf(level.equals(Level.DEBUG), "selected", "")
                                        .add(level.toString())))
                .add(Html.tag("button", "primary").add("Set"));
    }

    synchronized View set(Visit visit) {
        String name = visit.required("class");
        String wanted = visit.required("level");
        Level level = LEVELS.stream()
                .filter(known -> known.toString().equalsIgnoreCase(wanted))
                .findFirst()
                .orElseThrow(() -> Refusal.badRequest("The level '%s' is none of %s.".formatted(wanted, LEVELS)));
        Logger logger = name.equals(Logger.ROOT_LOGGER_NAME) ? loggers.getLogger(name) : loggers.exists(name);
        if (logger == null) {
            throw Refusal.badRequest(
                    "No package or class '%s' has a logger yet. Name a package above it.".formatted(name));
        } else if (!level.isGreaterOrEqual(Level.INFO) && !(name + ".").startsWith(OWN_PACKAGE + ".")) {
            throw Refusal.forbidden("Only " + OWN_PACKAGE + " can be set below INFO: libraries would log credentials.");
        }
        log.info("The level of {} is set to {} by {}", name, level, visit.visitor());
        original.putIfAbsent(logger, Optional.ofNullable(logger.getLevel()));
        logger.setLevel(level);
        return View.done("%s logs at %s.".formatted(name, level));
    }

    synchronized View reset(Visit visit) {
        original.forEach((logger, level) -> logger.setLevel(level.orElse(null)));
        original.clear();
        log.info("The levels are reset by {}", visit.visitor());
        return View.done("The levels are as they were at the start.");
    }
}
