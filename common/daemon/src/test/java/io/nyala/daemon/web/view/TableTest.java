package io.nyala.daemon.web.view;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TableTest {
    private static final Link HERE = Link.to("/numbers");

    private final Table<Integer> table = new Table<>(
                    "numbers", IntStream.range(0, 5000).boxed().toList())
            .column("name", "Name", number -> Cell.text("Item-" + number + "."))
            .column("size", "Size", number -> Cell.bytes(number))
            .field("hidden", _ -> "unseen");

    private List<?> json(Link here) {
        Map<String, Object> json = new HashMap<>();
        table.describe(json, here);
        return (List<?>) json.get("numbers");
    }

    @Test
    void drawsOnePageAndGivesAllRowsAsJson() {
        assertThat(table.draw(HERE).toString())
                .contains("Item-99.", "1–100 of 5,000")
                .doesNotContain("Item-100.", "unseen");
        assertThat(json(HERE))
                .hasSize(5000)
                .first()
                .isEqualTo(Map.of("name", "Item-0.", "size", 0L, "hidden", "unseen"));
    }

    @ParameterizedTest
    @CsvSource({"2, 101–200", "999, '4,901–5,000'", "0, 1–100", "-1, 1–100", "x, 1–100", "99999999999, 1–100"})
    void showsTheNearestPageThatThereIs(String page, String range) {
        assertThat(table.draw(HERE.with("numbers_page", page)).toString()).contains(">" + range + " of");
    }

    @Test
    void filtersByAllWordsOfWhatIsShown() {
        assertThat(json(HERE.with("filter", " ITEM-102  kb "))).hasSize(6);
        assertThat(table.draw(HERE.with("filter", "unseen")).toString()).contains("Nothing matches");
    }

    @Test
    void sortsQuantitiesByTheirSize() {
        assertThat(json(HERE.with("sort", "-size")).getFirst().toString()).contains("Item-4999.");
        assertThat(json(HERE.with("sort", "-name")).getFirst().toString()).contains("Item-999.");
        assertThat(json(HERE.with("sort", "none")).getFirst().toString()).contains("Item-0.");
    }
}
