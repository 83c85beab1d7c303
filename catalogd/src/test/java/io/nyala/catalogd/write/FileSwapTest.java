package io.nyala.catalogd.write;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.filesystem.FileSystems;
import io.nyala.metadata.filesystem.WritableStore;
import io.nyala.metadata.listing.FileLister;
import io.nyala.metadata.table.FileDescriptor;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FileSwapTest {
    private static final List<String> OLD = List.of("p=1/old", "p=1/sub/old");
    private static final List<String> NEW = List.of("p=1/a", "p=2/q=1/b");

    private static final AtomicInteger changesUntilFault = new AtomicInteger();
    private static volatile boolean faultComesAfterChange;

    @TempDir
    private java.nio.file.Path root;

    /** Local files, of which one change fails: either instead of happening, or after it has. */
    public static final class FaultyFileSystem extends RawLocalFileSystem {
        private interface Change {
            boolean run() throws IOException;
        }

        @Override
        public URI getUri() {
            return URI.create("faulty:///");
        }

        @Override
        public boolean mkdirs(Path path) throws IOException {
            return change(() -> pathToFile(path).mkdirs());
        }

        @Override
        public boolean rename(Path from, Path to) throws IOException {
            return change(() -> pathToFile(from).renameTo(pathToFile(to)));
        }

        @Override
        public boolean delete(Path path, boolean recursive) throws IOException {
            return change(() -> super.delete(path, recursive));
        }

        private static boolean change(Change change) throws IOException {
            if (changesUntilFault.decrementAndGet() != 0) {
                return change.run();
            }
            if (faultComesAfterChange) {
                change.run();
            }
            throw new IOException("injected");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void leavesTheOldFilesOrTheNewWhicheverStepFails(boolean afterChange) throws IOException {
        Configuration configuration = new Configuration();
        configuration.setClass("fs.faulty.impl", FaultyFileSystem.class, FileSystem.class);
        FileSystems fileSystems = new FileSystems(configuration);
        faultComesAfterChange = afterChange;
        int failures = 0;
        for (int step = 1; step == 1 || changesUntilFault.get() <= 0; step++) {
            java.nio.file.Path directory = root.resolve("table" + step);
            FileSwap swap = overwrite(directory, fileSystems);
            changesUntilFault.set(step);

            Throwable failure = catchThrowable(() -> swap.run(() -> {
                if (changesUntilFault.decrementAndGet() == 0) {
                    throw new NyalaException(ErrorCode.METASTORE_ERROR, "injected");
                }
            }));

            assertThat(new FileLister(fileSystems).list(directory.toUri().toString()))
                    .extracting(FileDescriptor::relativePath)
                    .as("after a fault in step %d", step)
                    .isEqualTo(failure == null ? NEW : OLD);
            if (failure != null) {
                failures++;
                assertThat(failure).hasMessageContaining("injected");
                assertThat(directory.resolve("p=2")).doesNotExist();
                assertThat(directory.resolve(".aside")).doesNotExist();
            }
        }
        // Three directories, four moves, and the metastore. That the old files linger, hidden, is no failure.
        assertThat(failures).isEqualTo(8);
    }

    private static FileSwap overwrite(java.nio.file.Path directory, FileSystems fileSystems) throws IOException {
        for (String file : List.of(OLD.get(0), OLD.get(1), ".staging/a", ".staging/b")) {
            Files.createDirectories(directory.resolve(file).getParent());
            Files.createFile(directory.resolve(file));
        }
        Path table = new Path("faulty://" + directory);
        FileSwap swap = new FileSwap(WritableStore.of(fileSystems, table), new Path(table, ".aside"));
        swap.add(new Path(table, ".staging/a"), new Path(table, "p=1"));
        swap.add(new Path(table, ".staging/b"), new Path(table, "p=2/q=1"));
        OLD.forEach(file -> swap.remove(new Path(table, file)));
        return swap;
    }
}
