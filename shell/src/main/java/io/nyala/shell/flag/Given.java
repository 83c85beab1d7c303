package io.nyala.shell.flag;

import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One mention of a flag.
 *
 * @param value {@code true} or {@code false} for a switch, and otherwise absent to go back to the default
 * @param file where it stands, unless on the command line
 */
public record Given(Flag flag, Optional<String> value, Optional<Path> file) {
    static Given ofSwitch(Flag flag, boolean isOn, Optional<Path> file) {
        return new Given(flag, Optional.of(Boolean.toString(isOn)), file);
    }

    boolean isOn() {
        return flag.isSwitch() ? value.equals(Optional.of("true")) : value.isPresent();
    }

    /** The same in terms of the switch that it turns off, if it is of that kind. */
    Given positive() {
        return flag.opposite().map(other -> ofSwitch(other, !isOn(), file)).orElse(this);
    }

    public UsageException refusal(@Nullable String problem) {
        return new UsageException(
                file.map(path -> flag.longName() + " in " + path).orElse(flag.toString()) + ": " + problem);
    }
}
