package io.nyala.shell.editor;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.jline.reader.Candidate;
import org.jline.utils.AttributedString;
import org.jline.utils.AttributedStyle;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CompletionsTest {
    private static final Map<String, List<String>> COLUMNS = Map.of(
            "shop.orders", List.of("o_id", "o_total", "order"),
            "shop.outlets", List.of("ou_name"),
            "other.people", List.of("p_name"));

    private static final Names NAMES = new Names() {
        @Override
        public String currentDatabase() {
            return "shop";
        }

        @Override
        public List<String> databases() {
            return List.of("other", "shop");
        }

        @Override
        public List<String> tables(String database) {
            return COLUMNS.keySet().stream()
                    .filter(name -> name.startsWith(database + "."))
                    .map(name -> name.substring(database.length() + 1))
                    .toList();
        }

        @Override
        public List<String> columns(String database, String table) {
            return COLUMNS.getOrDefault(database + "." + table, List.of());
        }

        @Override
        public List<String> functions() {
            return List.of("substr", "sum");
        }

        @Override
        public List<String> queryOptions() {
            return List.of("MEM_LIMIT", "MT_DOP");
        }
    };

    @TempDir
    private Path directory;

    private String offered(String withCursor) {
        Completions completions = new Completions(NAMES, List.of("VERBOSE"), directory::resolve);
        return completions.at(withCursor.replace("^", ""), withCursor.indexOf('^')).stream()
                .map(Candidate::value)
                .sorted()
                .collect(joining(" "));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "se^|select set",
                "select 1; PRO^|PROFILE",
                "use ^|other shop",
                "show tables in s^|shop",
                "set m^|mem_limit mt_dop",
                "unset V^|VERBOSE",
                "select * from o^|orders other. outlets",
                "select * from orders, other.^|other.people",
                "select * from orders join `other`.p^|`other`.people",
                "drop table if exists ou^|outlets",
                "desc or^|orders",
                "select o_^ from orders; select 1 from outlets|o_id o_total",
                "select ^ from other.people|p_name",
                "select a, p.^ from orders o, other.people as p|p.p_name",
                "select 1 from orders where orders.o_t^|orders.o_total",
                "select other.people.^|other.people.p_name",
                "select 1 from orders order by o_id, ord^|`order` order",
                "insert into outlets (ou_^|ou_name",
                "select SU^|SUBSTR( SUM(",
                "select * from orders wher^|where",
                "select 'from or^|\"\"",
                "select 1 -- sel^|\"\"",
                "! sel^|\"\""
            })
    void offersWhatFitsThePlace(String text, String expected) {
        assertThat(offered(text)).isEqualTo(expected);
    }

    @Test
    void sourceCompletesFiles() throws IOException {
        Files.createFile(Files.createDirectory(directory.resolve("sql")).resolve("load-1.sql"));
        assertThat(offered("source s^")).isEqualTo("sql/");
        assertThat(offered("source sql/load-^")).isEqualTo("sql/load-1.sql");
    }

    @Test
    void anyPlaceInAnyTextCanBeCompletedAndColoured() {
        List<String> pieces = List.of(
                "select ", "from ", "orders", ".", ",", "(", ")", "'", "`", "``", ";", "--", "/*", "\n", " ", "${",
                "\\", "as ", "!", "😀");
        Random random = new Random(1);
        for (int round = 0; round < 3000; round++) {
            String text = random.ints(random.nextInt(9), 0, pieces.size())
                    .mapToObj(pieces::get)
                    .collect(joining());
            assertThat(offered(new StringBuilder(text)
                            .insert(random.nextInt(text.length() + 1), '^')
                            .toString()))
                    .doesNotContain("\n");
            assertThat(SqlHighlighter.coloured(text).toString()).isEqualTo(text);
        }
    }

    @Test
    void keywordsStringsAndNamesHaveTheirOwnColours() {
        AttributedString line = SqlHighlighter.coloured("from 'from' fromage");
        assertThat(List.of(line.styleAt(0), line.styleAt(6), line.styleAt(12)))
                .doesNotHaveDuplicates()
                .endsWith(AttributedStyle.DEFAULT);
    }
}
