package io.nyala.metadata.filesystem;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nyala.metadata.filesystem.FileSystemTraits.Trait;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileSystemsTest {
    @Test
    void readsSiteFiles(@TempDir Path directory) throws IOException {
        Files.writeString(
                directory.resolve("hdfs-site.xml"),
                "<configuration><property><name>dfs.replication</name><value>7</value></property></configuration>");
        assertThat(FileSystems.fromDirectory(directory).configuration().get("dfs.replication"))
                .isEqualTo("7");
    }

    @Test
    void namesASiteFileThatDoesNotParse(@TempDir Path directory) throws IOException {
        Files.writeString(directory.resolve("core-site.xml"), "<configuration><property>");
        assertThatThrownBy(() -> FileSystems.fromDirectory(directory)).hasMessageContaining("core-site.xml");
    }

    @Test
    void localFilesHaveNoChecksumFilesOrBlockLocations(@TempDir Path directory) throws IOException {
        FileSystems fileSystems = FileSystems.fromDirectory(directory);
        var file = new org.apache.hadoop.fs.Path(directory.resolve("data").toUri());
        fileSystems.forPath(file).create(file).close();
        assertThat(directory.toFile().list()).containsExactly("data");
        assertThat(fileSystems.traits(file).has(Trait.BLOCK_LOCATIONS)).isFalse();
    }

    @Test
    void namesAPathWithAnUnknownScheme(@TempDir Path directory) {
        var path = new org.apache.hadoop.fs.Path("nosuchstore:///table");
        assertThatThrownBy(() -> FileSystems.fromDirectory(directory).forPath(path))
                .hasMessageContainingAll("NOT_SUPPORTED", "nosuchstore:/table");
    }
}
