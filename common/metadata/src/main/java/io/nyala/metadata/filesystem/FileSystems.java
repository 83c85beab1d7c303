package io.nyala.metadata.filesystem;

import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.protocol.ErasureCodingPolicy;

/** A daemon's Hadoop settings, and the file system of any path under them. Any thread may call it. */
public final class FileSystems {
    private static final List<String> SITE_FILES = List.of("core-site.xml", "hdfs-site.xml");

    /** Nyala's defaults for the connectors, in the module that ships them. */
    private static final String CONNECTOR_DEFAULTS = "nyala-stores.xml";

    static {
        Configuration.addDefaultResource(CONNECTOR_DEFAULTS);
    }

    private final Configuration configuration;

    public FileSystems(Configuration configuration) {
        this.configuration = configuration;
        Secrets.learn(configuration);
    }

    /** The settings in the directory that {@code HADOOP_CONF_DIR} names, or else Hadoop's defaults. */
    public static FileSystems fromEnvironment() {
        String directory = System.getenv("HADOOP_CONF_DIR");
        return directory == null || directory.isBlank()
                ? new FileSystems(new Configuration())
                : fromDirectory(java.nio.file.Path.of(directory));
    }

    /** The settings in {@code core-site.xml} and {@code hdfs-site.xml}, where the directory has them. */
    public static FileSystems fromDirectory(java.nio.file.Path directory) {
        if (!Files.isDirectory(directory)) {
            throw new NyalaException(
                    ErrorCode.INVALID_OPTION, "HADOOP_CONF_DIR is " + directory + ", which is not a directory");
        }
        Configuration configuration = new Configuration();
        for (String name : SITE_FILES) {
            java.nio.file.Path file = directory.resolve(name);
            if (Files.exists(file)) {
                load(file, configuration);
            }
        }
        return new FileSystems(configuration);
    }

    private static void load(java.nio.file.Path file, Configuration configuration) {
        try {
            configuration.addResource(new Path(file.toAbsolutePath().toUri()));
            // Hadoop parses lazily, and a bad file should stop the daemon, not its first query.
            configuration.size();
        } catch (RuntimeException e) {
            throw new NyalaException(ErrorCode.INVALID_OPTION, "cannot parse " + file + ": " + e.getMessage(), e);
        }
    }

    public Configuration configuration() {
        return configuration;
    }

    /** The shared file system of a path; callers never close it. Local files have no checksum files beside them. */
    public FileSystem forPath(Path path) {
        if (String.valueOf(path.toUri().getAuthority()).contains(":")) {
            Secrets.checkNoneIn(path.toString());
        }
        try {
            FileSystem fileSystem = path.getFileSystem(configuration);
            return fileSystem instanceof LocalFileSystem checksummed ? checksummed.getRawFileSystem() : fileSystem;
        } catch (IOException | RuntimeException | LinkageError e) {
            // An unknown NameNode or a missing connector class arrives unchecked.
            throw FileErrors.translate("reach", path.toString(), e);
        }
    }

    public FileSystemTraits traits(Path path) {
        return FileSystemTraits.of(forPath(path));
    }

    /** The name of the policy by which HDFS has erasure-coded a file, if it has. */
    public Optional<String> erasureCoding(String file) {
        Path path = new Path(file);
        try {
            return !FileSystemTraits.isObjectStore(file) && forPath(path) instanceof DistributedFileSystem hdfs
                    ? Optional.ofNullable(hdfs.getErasureCodingPolicy(path)).map(ErasureCodingPolicy::getName)
                    : Optional.empty();
        } catch (FileNotFoundException _) {
            return Optional.empty();
        } catch (IOException e) {
            throw FileErrors.translate("look up", file, e);
        }
    }
}
