package io.nyala.metadata.listing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nyala.metadata.filesystem.FileSystems;
import io.nyala.metadata.table.FileDescriptor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileListerTest {
    private final FileLister lister = new FileLister(new FileSystems(new Configuration()));

    @TempDir
    Path table;

    @Test
    void listsRecursivelyWithoutHiddenNames() throws IOException {
        create("b", "a/deep/c", "_id=1/d", "with space/100%", "done.tmp/e");
        create("_SUCCESS", ".b.crc", "f.TMP", "g._COPYING_", "_temporary/0/h", ".hive-staging/i", "_tmp.id=1/j");

        assertThat(lister.list("file://" + table))
                .extracting(FileDescriptor::relativePath)
                .containsExactly("_id=1/d", "a/deep/c", "b", "done.tmp/e", "with space/100%");
    }

    @Test
    void aLocalFileHasALengthAndATimeButNoBlocks() throws IOException {
        create("data");
        Files.setLastModifiedTime(table.resolve("data"), FileTime.fromMillis(1_234_567));
        assertThat(lister.list(table + "/")).containsExactly(new FileDescriptor("data", 3, 1_234_567, List.of()));
    }

    @Test
    void aDirectoryThatIsGoneIsEmpty() {
        assertThat(lister.list(table.resolve("gone").toString())).isEmpty();
    }

    @Test
    void aFileIsNoLocation() throws IOException {
        create("data");
        assertThatThrownBy(() -> lister.list(table.resolve("data").toString())).hasMessageContaining("data is a file");
    }

    private void create(String... paths) throws IOException {
        for (String path : paths) {
            Files.createDirectories(table.resolve(path).getParent());
            Files.writeString(table.resolve(path), "abc");
        }
    }
}
