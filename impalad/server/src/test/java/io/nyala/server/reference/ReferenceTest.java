package io.nyala.server.reference;

import static org.assertj.core.api.Assertions.assertThat;

import io.nyala.functions.Operators;
import io.nyala.planner.analysis.BuiltinFunctions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReferenceTest {
    private static final String COMMAND =
            "bin/nyala test -pl impalad/server -am -Dtest=ReferenceTest -Dnyala.regenerate=true";

    @Test
    void everyFunctionIsDocumentedOnce() {
        List<String> documented = BuiltinFunctions.byFamily().values().stream()
                .flatMap(List::stream)
                .flatMap(doc -> doc.names().stream())
                .toList();
        assertThat(documented)
                .doesNotHaveDuplicates()
                .containsExactlyInAnyOrderElementsOf(BuiltinFunctions.names().stream()
                        .filter(name -> !name.equals(Operators.CAST))
                        .distinct()
                        .toList());
    }

    @Test
    void theFunctionPageIsUpToDate() throws IOException {
        check("functions.md", ReferencePages.functions());
    }

    @Test
    void theOptionPageIsUpToDate() throws IOException {
        check("options.md", ReferencePages.options());
    }

    private static void check(String name, String expected) throws IOException {
        Path page = Path.of("../../docs/sql", name);
        if (Boolean.getBoolean("nyala.regenerate")) {
            Files.writeString(page, expected);
        }
        assertThat(Files.readString(page))
                .withFailMessage("docs/sql/%s is out of date. Write it again with: %s", name, COMMAND)
                .isEqualTo(expected);
    }
}
