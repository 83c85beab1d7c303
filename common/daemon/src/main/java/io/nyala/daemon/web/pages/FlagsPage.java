package io.nyala.daemon.web.pages;

import io.nyala.daemon.flag.Flag;
import io.nyala.daemon.flag.Flags;
import io.nyala.daemon.security.Secrets;
import io.nyala.daemon.web.Page;
import io.nyala.daemon.web.Visit;
import io.nyala.daemon.web.view.Cell;
import io.nyala.daemon.web.view.Table;
import io.nyala.daemon.web.view.View;
import java.util.Comparator;
import java.util.List;

/** The flags without their secrets, first those that differ from their defaults. */
record FlagsPage(Flags flags) implements Page {
    @Override
    public View answer(Visit visit) {
        List<Flag<?>> sorted = flags.declared().stream()
                .sorted(Comparator.comparing(flag -> !isChanged(flag)))
                .toList();
        return new View("Flags")
                .lead("Those that differ from their defaults come first.")
                .filtered("Filter flags")
                .add(new Table<>("flags", sorted)
                        .column(
                                "name",
                                "Flag",
                                flag -> Cell.code("--" + flag.name()).inJson(flag.name()))
                        .column("current", "Value", this::value)
                        .column("description", "Meaning", flag -> Cell.prose(flag.help()))
                        .field("type", Flag::type)
                        .field("default", Flag::defaultText)
                        .field("value_changed", this::isChanged)
                        .pagedBy(500));
    }

    private boolean isChanged(Flag<?> flag) {
        return !flags.text(flag).equals(flag.defaultText());
    }

    private Cell value(Flag<?> flag) {
        Cell value = Cell.code(Secrets.hideValue(flag.name(), flags.text(flag)));
        return isChanged(flag)
                ? value.over(Cell.text("Default: " + (flag.defaultText().isEmpty() ? "empty" : flag.defaultText())))
                : value;
    }
}
