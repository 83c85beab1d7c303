package io.nyala.iceberg.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nyala.iceberg.TableDetail.MetadataFile;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.filesystem.FileErrors;
import io.nyala.metadata.filesystem.FileSystemTraits;
import io.nyala.metadata.filesystem.WritableStore;
import io.nyala.metadata.table.TableName;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Comparator;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.exceptions.CommitStateUnknownException;

/** A table whose state is its file {@code metadata/vN.metadata.json} of the highest number. Who first makes a name wins. */
final class DirectoryOperations extends Operations {
    private static final Pattern NUMBERED =
            Pattern.compile("v(\\d{1,9})(\\.gz\\.metadata\\.json|\\.metadata\\.json(\\.gz)?)");
    private static final String HINT = "version-hint.text";

    private final String location;

    DirectoryOperations(Site site, TableName name, String location) {
        super(site, name, require(site, location));
        this.location = location;
    }

    String location() {
        return location;
    }

    private static MetadataFile require(Site site, String location) {
        return find(site, location)
                .orElseThrow(() -> new NyalaException(
                        ErrorCode.FILE_NOT_FOUND,
                        "there is no Iceberg table at %s: it has no file metadata/vN.metadata.json"
                                .formatted(location)));
    }

    /** The hint is written after the commit, so it may lag or be missing. */
    static Optional<MetadataFile> find(Site site, String location) {
        Path directory = new Path(location, "metadata");
        WritableStore store = site.storeOf(directory);
        Optional<FileStatus> newest = Optional.empty();
        for (int version = hint(store, directory); version > 0; version++) {
            Optional<FileStatus> found = fileOf(store, directory, version);
            if (found.isEmpty()) {
                break;
            }
            newest = found;
        }
        return newest.or(() -> store.list(directory).stream()
                        .filter(file -> versionOf(file.getPath()) >= 0)
                        .max(Comparator.comparingInt(file -> versionOf(file.getPath()))))
                .map(file -> new MetadataFile(
                        location + "/metadata/" + file.getPath().getName(),
                        file.getLen() + "@" + file.getModificationTime()));
    }

    private static int hint(WritableStore store, Path directory) {
        try {
            String text = new String(store.read(new Path(directory, HINT), 64), UTF_8).strip();
            return text.matches("\\d{1,9}") ? Integer.parseInt(text) : 0;
        } catch (NyalaException _) {
            // It may be being replaced. If the store is at fault, the listing says so.
            return 0;
        }
    }

    private static Optional<FileStatus> fileOf(WritableStore store, Path directory, int version) {
        return Stream.of(".metadata.json", ".gz.metadata.json", ".metadata.json.gz")
                .flatMap(extension -> store.status(new Path(directory, "v" + version + extension)).stream())
                .findFirst();
    }

    private static int versionOf(Path file) {
        Matcher name = NUMBERED.matcher(file.getName());
        return name.matches() ? Integer.parseInt(name.group(1)) : -1;
    }

    static Optional<String> refusalAt(Site site, String location) {
        return site.fileSystems().traits(new Path(location)).isObjectStore()
                ? Optional.of("a path-based Iceberg table commits by an atomic rename, which its store lacks")
                : Optional.empty();
    }

    @Override
    Optional<String> refusal() {
        return refusalAt(site, location);
    }

    @Override
    MetadataFile findCurrent() {
        return require(site, location);
    }

    @Override
    void swap(TableMetadata base, TableMetadata next) {
        // The next number may be free again, if old metadata files are deleted.
        if (!findCurrent().equals(file())) {
            throw new CommitFailedException("other commits keep coming first");
        }
        write(site, name, location, next, versionOf(new Path(base.metadataFileLocation())) + 1);
    }

    /** Fails as {@link #swap} does. */
    static void write(Site site, TableName name, String location, TableMetadata metadata, int version) {
        if (metadata.properties().containsKey(TableProperties.WRITE_METADATA_LOCATION)) {
            throw new NyalaException(
                    ErrorCode.INVALID_OPTION,
                    "a path-based table cannot have the property '" + TableProperties.WRITE_METADATA_LOCATION + "'");
        }
        Path directory = new Path(location, "metadata");
        WritableStore store = site.storeOf(directory);
        Path draft = new Path(directory, UUID.randomUUID() + metadataExtension(metadata));
        TableMetadataParser.overwrite(metadata, site.files().newOutputFile(draft.toString()));
        try {
            if (fileOf(store, directory, version).isPresent()
                    || !claim(site, draft, new Path(directory, "v" + version + metadataExtension(metadata)))) {
                throw new CommitFailedException("other commits keep coming first");
            }
            tidy(name, () -> {
                // Hadoop's checksum of the old hint would make the new one unreadable.
                store.delete(new Path(directory, "." + HINT + ".crc"));
                store.write(new Path(directory, HINT), Integer.toString(version).getBytes(UTF_8));
            });
        } finally {
            tidy(name, () -> store.delete(draft));
        }
    }

    /** Returns false if the name is taken. A local rename would replace the other writer's file, and a link does not. */
    private static boolean claim(Site site, Path draft, Path target) {
        try {
            if (site.fileSystems().traits(target).has(FileSystemTraits.Trait.LOCAL_DISK)) {
                Files.createLink(
                        java.nio.file.Path.of(target.toUri().getPath()),
                        java.nio.file.Path.of(draft.toUri().getPath()));
                return true;
            }
            return site.fileSystems().forPath(target).rename(draft, target);
        } catch (java.nio.file.FileAlreadyExistsException _) {
            return false;
        } catch (IOException | RuntimeException e) {
            throw new CommitStateUnknownException(FileErrors.translate("create", target.toString(), e));
        }
    }
}
