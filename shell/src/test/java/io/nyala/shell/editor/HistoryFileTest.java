package io.nyala.shell.editor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nyala.shell.flag.Environment;
import io.nyala.shell.flag.Flags;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HistoryFileTest {
    private final List<String> warnings = new ArrayList<>();

    @TempDir
    private Path home;

    private HistoryFile open(String... arguments) {
        Environment environment = new Environment(Map.of("HOME", home.toString()), false);
        return HistoryFile.of(Flags.read(List.of(arguments), environment, warnings::add), environment, warnings::add);
    }

    @Test
    void keepsEntriesInPrivateAndSecretsOnlyInMemory() throws IOException {
        HistoryFile history = open();
        Stream.of("select\n1;", "select\n1;", " select 'unseen';", "set var:password=x;", "@1", "select 2;")
                .forEach(history::add);
        assertThat(history.listing()).containsExactly("[1]: select\n1;", "[2]: set var:password=x;", "[3]: select 2;");
        assertThat(history.entry("-3")).isEqualTo(history.entry("1"));
        assertThatThrownBy(() -> history.entry("0")).hasMessageContaining("has 3 entries");

        Path file = home.resolve(".impalahistory");
        assertThat(file).hasContent("select_IMP_DELIM_1;\nselect 2;");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
        assertThat(open().entries()).containsExactly("select\n1;", "select 2;");
    }

    @Test
    void anOldFileIsShortenedAndMadePrivate() throws IOException {
        Path file = Files.writeString(home.resolve("old"), "a;\nb;\nc;\n");
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r--r--"));
        assertThat(open("--history_file=~/old", "--history_max=2").entries()).containsExactly("b;", "c;");
        assertThat(file).hasContent("b;\nc;");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
    }

    @Test
    void aFileThatCannotBeWrittenCostsOneWarning() {
        HistoryFile history = open("--history_file=~/no/such");
        history.add("a;");
        history.add("b;");
        assertThat(history.entries()).hasSize(2);
        assertThat(warnings).singleElement().asString().contains("not saved");
    }
}
