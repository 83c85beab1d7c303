package io.nyala.planner.analysis;

import io.nyala.metadata.error.Position;
import io.nyala.sql.tree.Identifier;
import io.nyala.sql.tree.WindowSpec;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The WINDOW clause of one SELECT. */
final class NamedWindows {
    private final Map<String, WindowSpec> windows = new LinkedHashMap<>();

    /** A definition may build on those before it. */
    NamedWindows(List<WindowSpec.Named> definitions) {
        for (WindowSpec.Named definition : definitions) {
            Identifier name = definition.name();
            if (windows.put(name.name(), resolve(definition.window())) != null) {
                throw Errors.ambiguous(name.position(), "WINDOW defines `" + name.name() + "` twice");
            }
        }
    }

    Collection<WindowSpec> all() {
        return windows.values();
    }

    /** The window with all that it takes from a named one. */
    WindowSpec resolve(WindowSpec window) {
        if (window.base().isEmpty()) {
            return window;
        }
        String name = window.base().get().name();
        Position position = window.base().get().position();
        WindowSpec base = windows.get(name);
        if (base == null) {
            throw Errors.invalid(
                    position, "no window `" + name + "`" + Suggestions.didYouMean(name, windows.keySet().stream()));
        }
        boolean sorts = !window.orderBy().isEmpty();
        if (!window.partitionBy().isEmpty()) {
            throw Errors.invalid(position, "a window that builds on `" + name + "` cannot have a PARTITION BY");
        }
        if (sorts && !base.orderBy().isEmpty()) {
            throw Errors.invalid(position, "the window `" + name + "` has an ORDER BY already");
        }
        if (base.frame().isPresent() && (sorts || window.frame().isPresent())) {
            throw Errors.invalid(position, "the window `" + name + "` has a frame, so nothing can be added to it");
        }
        return new WindowSpec(
                Optional.empty(),
                base.partitionBy(),
                sorts ? window.orderBy() : base.orderBy(),
                window.frame().or(base::frame));
    }
}
