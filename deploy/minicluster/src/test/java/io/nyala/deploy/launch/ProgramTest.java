package io.nyala.deploy.launch;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProgramTest {
    private static List<String> heap(String... flags) {
        return Program.IMPALAD.javaArguments(List.of(), List.of(flags)).stream()
                .filter(argument -> argument.startsWith("-Xmx"))
                .toList();
    }

    @Test
    void heapLeavesRoomAboveTheLastMemoryLimit() {
        assertThat(heap("--mem_limit=1g", "-mem_limit=4GB")).containsExactly("-Xmx5120m");
        assertThat(heap("--mem_limit", "64m", "--v=2")).containsExactly("-Xmx192m");
    }

    @Test
    void badFlagsAreLeftToTheDaemon() {
        assertThat(heap("--mem_limit=lots", "--flagfile=/no/such/file", "stray"))
                .isEmpty();
    }

    @Test
    void limitIsFoundInAFlagFileThatIncludesItself(@TempDir Path directory) throws IOException {
        Path file = directory.resolve("flags");
        Files.writeString(file, "  --mem_limit=2g\n# --mem_limit=8g\n--flagfile=" + file + "\n");
        assertThat(heap("--mem_limit=1g", "--flagfile=" + file)).containsExactly("-Xmx2560m");
    }
}
