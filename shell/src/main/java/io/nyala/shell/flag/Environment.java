package io.nyala.shell.flag;

import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/**
 * What the shell takes from around it, besides its arguments.
 *
 * @param isProcess whether the terminal and the machine's configuration are its own, as they are not in a test's JVM
 */
public record Environment(Map<String, String> variables, boolean isProcess) {
    public Optional<String> variable(String name) {
        return Optional.ofNullable(variables.get(name)).filter(value -> !value.isEmpty());
    }

    public Optional<Path> inHome(String name) {
        return variable("HOME")
                .or(() -> isProcess ? Optional.of(System.getProperty("user.home")) : Optional.empty())
                .map(home -> Path.of(home, name));
    }

    /** With {@code ~/} for the home directory. */
    public Path path(String text) {
        return text.startsWith("~/") ? inHome(text.substring(2)).orElse(Path.of(text)) : Path.of(text);
    }

    Optional<Path> machineConfiguration() {
        return isProcess ? Optional.of(Path.of("/etc/impalarc")) : Optional.empty();
    }
}
