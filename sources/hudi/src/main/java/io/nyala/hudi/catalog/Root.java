package io.nyala.hudi.catalog;

import io.nyala.metadata.filesystem.FileErrors;
import io.nyala.metadata.filesystem.FileSystems;
import io.nyala.metadata.filesystem.Retries;
import io.nyala.metadata.filesystem.StoreFault;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * The directory of the Hudi table that a location lies in.
 *
 * @param prefix the way from there down to the location, or empty
 */
record Root(String basePath, String prefix, Properties properties) {
    /** The second is all there is while a writer replaces the first. */
    private static final List<String> PROPERTY_FILES =
            List.of(".hoodie/hoodie.properties", ".hoodie/hoodie.properties.backup");

    /** As Hudi's filter for Hive does, it lets a table be located at some of the partitions. */
    static Optional<Root> find(String location, FileSystems fileSystems) {
        Path start = new Path(location);
        FileSystem fileSystem = fileSystems.forPath(start);
        String prefix = "";
        for (Path directory = fileSystem.makeQualified(start); directory != null; directory = directory.getParent()) {
            Optional<Properties> properties = read(fileSystem, directory);
            if (properties.isPresent()) {
                return Optional.of(new Root(directory.toString(), prefix, properties.get()));
            }
            prefix = prefix.isEmpty() ? directory.getName() : directory.getName() + "/" + prefix;
        }
        return Optional.empty();
    }

    private static Optional<Properties> read(FileSystem fileSystem, Path directory) {
        for (String name : PROPERTY_FILES) {
            Path file = new Path(directory, name);
            try {
                Properties properties = Retries.onObjectStore(fileSystem, () -> load(fileSystem, file));
                if (!properties.isEmpty()) {
                    return Optional.of(properties);
                }
            } catch (IOException e) {
                throw FileErrors.translate("read", file.toString(), e);
            }
        }
        return Optional.empty();
    }

    private static Properties load(FileSystem fileSystem, Path file) throws IOException {
        Properties properties = new Properties();
        try (InputStream in = fileSystem.open(file)) {
            properties.load(in);
        } catch (FileNotFoundException e) {
            StoreFault.checkIsOnlyMissing(e);
        }
        return properties;
    }
}
