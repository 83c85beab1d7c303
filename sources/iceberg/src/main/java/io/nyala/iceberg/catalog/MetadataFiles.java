package io.nyala.iceberg.catalog;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.nyala.iceberg.TableDetail.MetadataFile;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.filesystem.FileSystems;
import io.nyala.metadata.filesystem.WritableStore;
import java.io.ByteArrayOutputStream;
import java.time.Duration;
import org.apache.hadoop.fs.Path;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.inmemory.InMemoryInputFile;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.io.PositionOutputStream;

/** The library's way to metadata files and manifests. They never change, so those in use stay in memory. Any thread may call it. */
final class MetadataFiles implements FileIO {
    private static final long MAX_BYTES_OF_EACH_CACHE = Runtime.getRuntime().maxMemory() / 16;
    private static final int MAX_FILE_BYTES = Integer.MAX_VALUE - 16;

    /** A snapshot also keeps its list of manifests, once that is read. */
    private static final int HEAP_BYTES_PER_JSON_BYTE = 8;

    private record Parsed(TableMetadata metadata, int weight) {}

    private final FileSystems fileSystems;
    private final Cache<String, byte[]> manifests = Caffeine.newBuilder()
            .maximumWeight(MAX_BYTES_OF_EACH_CACHE)
            .weigher((String _, byte[] bytes) -> bytes.length)
            .executor(Runnable::run)
            .build();
    private final Cache<MetadataFile, Parsed> states = Caffeine.newBuilder()
            .maximumWeight(MAX_BYTES_OF_EACH_CACHE)
            .weigher((MetadataFile _, Parsed parsed) -> parsed.weight())
            .expireAfterAccess(Duration.ofMinutes(10))
            .executor(Runnable::run)
            .build();

    MetadataFiles(FileSystems fileSystems) {
        this.fileSystems = fileSystems;
    }

    /** Neither cache loads inside itself, where one slow store would hold up other tables. */
    TableMetadata read(MetadataFile file) {
        Parsed parsed = states.getIfPresent(file);
        if (parsed == null) {
            byte[] json = bytesOf(file.location());
            parsed = new Parsed(
                    parse(file.location(), json),
                    Math.clamp((long) HEAP_BYTES_PER_JSON_BYTE * json.length, 1, Integer.MAX_VALUE));
            states.put(file, parsed);
        }
        return parsed.metadata();
    }

    private static TableMetadata parse(String location, byte[] json) {
        try {
            return TableMetadataParser.read(new InMemoryInputFile(location, json));
        } catch (RuntimeException e) {
            throw new NyalaException(
                    ErrorCode.INVALID_METADATA,
                    "cannot use %s as Iceberg's metadata: %s".formatted(location, e.getMessage()),
                    e);
        }
    }

    /** For a table that is gone, whose files' names may be used again. */
    void forget(String tableLocation) {
        states.asMap().keySet().removeIf(file -> file.location().startsWith(tableLocation));
    }

    private byte[] bytesOf(String location) {
        Path path = new Path(location);
        return WritableStore.of(fileSystems, path).read(path, MAX_FILE_BYTES);
    }

    /** Only manifests and their lists have names that are never used again. */
    private static boolean isManifest(String location) {
        return location.endsWith(".avro");
    }

    @Override
    public InputFile newInputFile(String location) {
        byte[] bytes = manifests.getIfPresent(location);
        if (bytes == null) {
            bytes = bytesOf(location);
            if (isManifest(location)) {
                manifests.put(location, bytes);
            }
        }
        return new InMemoryInputFile(location, bytes);
    }

    /** Without a check of the length that another file has noted, since all of the file is read. */
    @Override
    public InputFile newInputFile(String location, long length) {
        return newInputFile(location);
    }

    @Override
    public OutputFile newOutputFile(String location) {
        return new WholeFile(location);
    }

    @Override
    public void deleteFile(String location) {
        manifests.invalidate(location);
        Path path = new Path(location);
        WritableStore.of(fileSystems, path).delete(path);
    }

    /** It is stored in one request when it is closed, which can be repeated after a fault. */
    private final class WholeFile implements OutputFile {
        private final String location;

        WholeFile(String location) {
            this.location = location;
        }

        @Override
        public PositionOutputStream create() {
            return new PositionOutputStream() {
                private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
                private boolean isClosed;

                @Override
                public long getPos() {
                    return bytes.size();
                }

                @Override
                public void write(int value) {
                    bytes.write(value);
                }

                @Override
                public void write(byte[] source, int offset, int length) {
                    bytes.write(source, offset, length);
                }

                @Override
                public void close() {
                    if (!isClosed) {
                        isClosed = true;
                        store(bytes.toByteArray());
                    }
                }
            };
        }

        private void store(byte[] bytes) {
            Path path = new Path(location);
            WritableStore store = WritableStore.of(fileSystems, path);
            if (!fileSystems.traits(path).isObjectStore()) {
                store.makeDirectories(path.getParent());
            }
            store.write(path, bytes);
            if (isManifest(location)) {
                manifests.put(location, bytes);
            }
        }

        @Override
        public PositionOutputStream createOrOverwrite() {
            return create();
        }

        @Override
        public String location() {
            return location;
        }

        @Override
        public InputFile toInputFile() {
            return newInputFile(location);
        }
    }
}
