package io.nyala.server.audit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The files of an audit log. Each is named by the time of its start, and none is ever opened again. Not thread-safe. */
final class AuditFiles implements AutoCloseable {
    private static final String PREFIX = "impala_audit_event_log_1.0-";
    private static final Pattern NAME = Pattern.compile(Pattern.quote(PREFIX) + "\\d{1,18}");

    private final Path directory;
    private final int maxEvents;
    private final int maxFiles;
    private Path path;
    private OutputStream file;
    private long lastStart;
    private int events;

    /** @param maxFiles 0 keeps all */
    AuditFiles(Path directory, int maxEvents, int maxFiles) throws IOException {
        this.directory = directory;
        this.maxEvents = maxEvents;
        this.maxFiles = maxFiles;
        Files.createDirectories(directory);
        lastStart = all().stream().mapToLong(AuditFiles::startOf).max().orElse(0);
        path = create();
        file = open(path);
        deleteOld();
    }

    /** The operating system has the line when this returns, so the end of the process cannot lose it. */
    void append(String line) throws IOException {
        // Writes to a file that somebody has deleted would succeed, and be lost.
        if (events >= maxEvents || !Files.exists(path)) {
            file.close();
            events = maxEvents;
            path = create();
            file = open(path);
            events = 0;
            deleteOld();
        }
        try {
            file.write((line + "\n").getBytes(UTF_8));
            events++;
        } catch (IOException e) {
            // Part of the line may be there, and would spoil the next.
            events = maxEvents;
            throw e;
        }
    }

    private Path create() throws IOException {
        FileAttribute<?> ownerAndGroup =
                PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-r-----"));
        while (true) {
            lastStart = Math.max(lastStart + 1, System.currentTimeMillis());
            try {
                return Files.createFile(directory.resolve(PREFIX + lastStart), ownerAndGroup);
            } catch (FileAlreadyExistsException _) {
                // Another daemon writes here too.
            }
        }
    }

    /** Not a channel, which the interruption of a statement's thread would close. */
    private static OutputStream open(Path path) throws IOException {
        return new FileOutputStream(path.toFile(), /* append= */ true);
    }

    private void deleteOld() throws IOException {
        List<Path> all = maxFiles > 0 ? all() : List.of();
        for (Path old : all.subList(0, Math.max(0, all.size() - maxFiles))) {
            Files.deleteIfExists(old);
        }
    }

    private List<Path> all() throws IOException {
        try (Stream<Path> entries = Files.list(directory)) {
            return entries.filter(entry ->
                            NAME.matcher(String.valueOf(entry.getFileName())).matches())
                    .sorted(Comparator.comparingLong(AuditFiles::startOf))
                    .toList();
        }
    }

    private static long startOf(Path file) {
        return Long.parseLong(String.valueOf(file.getFileName()).substring(PREFIX.length()));
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
