package io.nyala.integration;

import static io.nyala.testing.cluster.Jdbc.execute;
import static io.nyala.testing.cluster.Jdbc.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nyala.metadata.filesystem.FileSystemTraits;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Future;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Tables on the store of the shared cluster, whichever that is, while other writers change its files. */
class TargetStoreTest extends OwnDatabaseSuite {
    private FileSystem store;
    private Path table;

    TargetStoreTest() {
        super("target_store");
    }

    @BeforeEach
    void createTable() throws Exception {
        store = cluster.fileSystem();
        table = new Path(cluster.processes().warehouse() + "/" + UUID.randomUUID());
        execute(
                connection,
                "create table t (n int) partitioned by (p string) stored as textfile location '" + table + "'",
                "insert into t values (1, 'a'), (2, 'b'), (3, 'c')");
    }

    @AfterEach
    void disconnect() throws IOException {
        store.close();
    }

    private void write(String file, String text) throws IOException {
        try (OutputStream out = store.create(new Path(table + "/" + file))) {
            out.write(text.getBytes(StandardCharsets.UTF_8));
        }
    }

    private List<String> allFiles() throws IOException {
        List<String> found = new ArrayList<>();
        for (var files = store.listFiles(table, true); files.hasNext(); ) {
            found.add(files.next().getPath().toString());
        }
        return found.stream().sorted().toList();
    }

    private String sum() throws SQLException {
        return rows(connection, "select sum(n) from t").getFirst();
    }

    @Test
    void aDirectoryThatHasVanishedSinceItWasListedHasNoRows() throws Exception {
        assertThat(sum()).isEqualTo("6");
        store.delete(new Path(table, "p=b"), true);
        assertThat(sum()).isEqualTo("4");

        execute(connection, "insert into t values (20, 'b')");
        assertThat(sum()).isEqualTo("24");

        store.delete(table, true);
        assertThat(sum()).isEqualTo("NULL");
        execute(connection, "insert overwrite t values (5, 'a')");
        assertThat(sum()).isEqualTo("5");
    }

    @Test
    void directoriesThatComeAndGoFailNoQuery() throws Exception {
        execute(connection, "set max_metadata_staleness_s=0");
        Future<?> churn = Watch.inBackground(() -> {
            for (int i = 0; i < 10; i++) {
                write("p=a/_temporary/0/file", "100\n");
                write("p=b/batch" + i + "/deeper/empty", "");
                store.delete(new Path(table, "p=a/_temporary"), true);
                store.delete(new Path(table, "p=b/batch" + i), true);
            }
            return null;
        });
        do {
            assertThat(sum()).isEqualTo("6");
        } while (!churn.isDone());
        churn.get();
    }

    @Test
    void onlyVisibleFilesCountAtAnyDepth() throws Exception {
        for (String hidden : List.of("_SUCCESS", ".x", "x.tmp", "_temporary/x", "in/.staging/x", "-tmp.1/x")) {
            write("p=a/" + hidden, "1000\n");
        }
        write("p=a/in/deeper/x", "10\n");
        write("p=ab/of_no_partition", "1000\n");
        execute(connection, "refresh t");

        assertThat(sum()).isEqualTo("16");
        execute(connection, "refresh t");
        assertThat(rows(connection, "select sum(n) from t where p = 'a'")).containsExactly("11");
    }

    @Test
    void partitionValuesOfAnySignsAreFoundAgain() throws Exception {
        List<String> values = List.of("50%", "a b+c", "x/y", "q?r#s", "a:b=c&d", "%2F");
        for (String value : values) {
            execute(connection, "insert into t values (7, '" + value + "')");
        }

        assertThat(rows(connection, "select p from t where n = 7")).containsExactlyInAnyOrderElementsOf(values);
        execute(connection, "refresh t");
        assertThat(rows(connection, "select n from t where p = 'x/y'")).containsExactly("7");
    }

    @Test
    void dotsAsValuesAreKeptUnlessTheStoreRefusesThem() throws Exception {
        String insert = "insert into t values (7, '.'), (7, '..')";
        if (FileSystemTraits.of(store).name().equals("abfs")) {
            assertThatThrownBy(() -> execute(connection, insert)).hasMessageContaining("end with a dot");
            assertThat(sum()).isEqualTo("6");
        } else {
            execute(connection, insert, "invalidate metadata t");
            assertThat(rows(connection, "select p from t where n = 7")).containsExactlyInAnyOrder(".", "..");
        }
    }

    @Test
    void aFailedWriteLeavesTheSameFiles() throws Exception {
        Numbers.create(cluster, "target_store", directory);
        List<String> before = allFiles();

        assertThatThrownBy(
                        () -> execute(
                                connection,
                                "insert overwrite t select cast(1.0 / (n - 700) as int), if(n % 2 = 0, 'a', 'new') from numbers"))
                .hasMessageContaining("DIVISION_BY_ZERO");
        // This fails in its commit, after files have been moved: Derby takes the two values for one.
        assertThatThrownBy(() -> execute(connection, "insert overwrite t values (8, 'b'), (9, 'a ')"))
                .hasMessageContaining("the metastore");

        assertThat(allFiles()).isEqualTo(before);
        assertThat(sum()).isEqualTo("6");
    }

    @Test
    void aPartitionMayLieOnAnotherStore() throws Exception {
        Files.writeString(directory.resolve("local"), "40\n");
        execute(
                connection,
                "alter table t add partition (p = 'local') location '" + directory.toUri() + "'",
                "insert into t values (50, 'local'), (100, 'a')");
        assertThat(sum()).isEqualTo("196");

        execute(connection, "truncate t");
        assertThat(directory).isEmptyDirectory();
        assertThat(allFiles()).isEmpty();
    }

    @Test
    void aLocationThatIsAFileIsNamed() throws Exception {
        write("elsewhere/file", "1\n");
        execute(connection, "create external table u (n int) stored as textfile location '" + table + "/elsewhere/d'");
        store.delete(new Path(table, "elsewhere/d"), true);
        write("elsewhere/d", "1\n");

        assertThatThrownBy(() -> rows(connection, "select * from u")).hasMessageContaining("elsewhere/d");
        store.delete(new Path(table, "elsewhere/d"), false);
    }
}
