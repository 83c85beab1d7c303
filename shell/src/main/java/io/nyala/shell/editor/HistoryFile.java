package io.nyala.shell.editor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.nyala.shell.flag.Environment;
import io.nyala.shell.flag.Flag;
import io.nyala.shell.flag.Flags;
import io.nyala.shell.syntax.Command;
import io.nyala.shell.syntax.Script;
import io.nyala.shell.syntax.Secrets;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * What was entered, in impala-shell's file and format. Each entry is added at once, so that it survives a kill and
 * several shells can share the file. Only the user may read it, and what seems secret stays in memory.
 */
public final class HistoryFile {
    private static final int USUAL_LENGTH = 1000;
    private static final String LINE_BREAK = "_IMP_DELIM_";
    private static final Set<PosixFilePermission> PRIVATE = PosixFilePermissions.fromString("rw-------");

    private final List<String> entries = new ArrayList<>();
    private final Consumer<String> warnings;
    private Optional<Path> file;

    private HistoryFile(Optional<Path> file, Consumer<String> warnings) {
        this.file = file;
        this.warnings = warnings;
    }

    public static HistoryFile none() {
        return new HistoryFile(Optional.empty(), _ -> {});
    }

    public static HistoryFile of(Flags flags, Environment environment, Consumer<String> warnings) {
        int length = flags.number(Flag.HISTORY_MAX, 0, USUAL_LENGTH);
        Optional<Path> file = flags.get(Flag.HISTORY_FILE)
                .or(() -> environment.variable("IMPALA_HISTFILE"))
                .map(environment::path)
                .or(() -> environment.inHome(".impalahistory"))
                // /dev/null is how people ask for no history.
                .filter(path -> length > 0 && (Files.isRegularFile(path) || !Files.exists(path)));
        HistoryFile history = new HistoryFile(file, warnings);
        try {
            if (file.isPresent() && Files.exists(file.get())) {
                history.load(file.get().toRealPath(), length);
            }
        } catch (IOException e) {
            history.giveUp(e);
        }
        return history;
    }

    private void load(Path path, int length) throws IOException {
        Files.setPosixFilePermissions(path, PRIVATE);
        List<String> lines = new String(Files.readAllBytes(path), UTF_8)
                .lines()
                .filter(line -> !line.isBlank())
                .toList();
        List<String> kept = lines.subList(Math.max(0, lines.size() - length), lines.size());
        kept.forEach(line -> entries.add(line.replace(LINE_BREAK, "\n")));
        if (kept.size() < lines.size()) {
            Path shorter = Files.createTempFile(
                    path.getParent(), ".impalahistory", null, PosixFilePermissions.asFileAttribute(PRIVATE));
            Files.move(Files.write(shorter, kept), path, StandardCopyOption.ATOMIC_MOVE);
        }
    }

    /** Leaves out what starts with a space, and reruns, whose numbers would soon mean something else. */
    public void add(String typed) {
        String entry = typed.strip();
        boolean isRerun = Script.parse(entry).statements().stream()
                .anyMatch(statement -> Command.of(statement)
                        .filter(use -> use.command() == Command.RERUN)
                        .isPresent());
        if (entry.isEmpty()
                || typed.startsWith(" ")
                || isRerun
                || (!entries.isEmpty() && entries.getLast().equals(entry))) {
            return;
        }
        entries.add(entry);
        if (file.isEmpty() || Secrets.areIn(entry)) {
            return;
        }
        Set<StandardOpenOption> modes = Set.of(StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        try (OutputStream out = Channels.newOutputStream(
                Files.newByteChannel(file.get(), modes, PosixFilePermissions.asFileAttribute(PRIVATE)))) {
            out.write((entry.lines().collect(joining(LINE_BREAK)) + "\n").getBytes(UTF_8));
        } catch (IOException e) {
            giveUp(e);
        }
    }

    private void giveUp(IOException failure) {
        warnings.accept("the history is not saved: " + failure);
        file = Optional.empty();
    }

    public List<String> entries() {
        return List.copyOf(entries);
    }

    public List<String> listing() {
        return IntStream.range(0, entries.size())
                .mapToObj(i -> "[" + (i + 1) + "]: " + entries.get(i))
                .toList();
    }

    /** By its number in the listing, or counted back from the end if that is negative. */
    public String entry(String number) {
        int given = number.matches("-?\\d{1,9}") ? Integer.parseInt(number) : 0;
        int index = given < 0 ? entries.size() + given : given - 1;
        if (index < 0 || index >= entries.size()) {
            throw new IllegalArgumentException(
                    "the history has " + entries.size() + " entries, and none is number " + number);
        }
        return entries.get(index);
    }
}
