package io.nyala.shell;

import io.nyala.shell.editor.Editor;
import io.nyala.shell.flag.Environment;
import io.nyala.shell.flag.Flag;
import io.nyala.shell.flag.Flags;
import io.nyala.shell.output.Destination;
import io.nyala.shell.output.Messages;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Decides what goes to standard output, to standard error and to the user's files. */
final class Outputs {
    private final OutputStream out;
    private final Messages messages;
    private final Settings settings;
    private final Environment environment;
    private final Optional<Path> profileFile;
    private volatile Supplier<Screen> screen = () -> new Screen(Editor.USUAL_COLUMNS, Editor.USUAL_ROWS);

    record Screen(int columns, int rows) {}

    Outputs(OutputStream out, Messages messages, Settings settings, Flags flags, Environment environment) {
        this.out = out;
        this.messages = messages;
        this.settings = settings;
        this.environment = environment;
        profileFile = flags.get(Flag.PROFILE_OUTPUT, environment::path);
    }

    /** From here on the files are only added to. */
    void emptyFiles() throws IOException {
        for (Optional<Path> file : List.of(resultFile(), profileFile)) {
            if (file.isPresent()) {
                new FileOutputStream(file.get().toFile()).close();
            }
        }
    }

    Messages messages() {
        return messages;
    }

    /** Says it unless the shell is to be quiet. */
    void note(String text) {
        if (settings.isOn(ShellOption.VERBOSE)) {
            messages.say(text);
        }
    }

    Destination results() throws IOException {
        return fileOrStandard(resultFile());
    }

    void print(List<String> lines) throws IOException {
        try (Destination standard = fileOrStandard(Optional.empty())) {
            standard.print(lines);
        }
    }

    /** @param isUnasked whether it comes with a result, from which a program could not tell it */
    void printProfile(List<String> lines, boolean isUnasked) throws IOException {
        if (isUnasked
                && settings.isForPrograms()
                && profileFile.isEmpty()
                && resultFile().isEmpty()) {
            lines.forEach(messages::say);
            return;
        }
        try (Destination profiles = fileOrStandard(profileFile)) {
            profiles.print(lines);
        }
    }

    private Optional<Path> resultFile() {
        return Optional.of(settings.get(ShellOption.OUTPUT_FILE))
                .filter(name -> !name.isEmpty())
                .map(environment::path);
    }

    private Destination fileOrStandard(Optional<Path> file) throws IOException {
        return file.isPresent() ? Destination.appendingTo(file.get()) : Destination.of(out, isTerminal("/dev/stdout"));
    }

    /** Whether standard error can take back what it has shown. */
    boolean canShowStatus() {
        return isTerminal("/dev/stderr")
                && !environment.variable("TERM").orElse("dumb").startsWith("dumb");
    }

    private boolean isTerminal(String stream) {
        return environment.isProcess() && Destination.mayBeTerminal(Path.of(stream));
    }

    void measureScreenWith(Supplier<Screen> measure) {
        screen = measure;
    }

    Screen screen() {
        return screen.get();
    }
}
