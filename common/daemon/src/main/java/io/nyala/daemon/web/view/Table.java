package io.nyala.daemon.web.view;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Rows that can be filtered ({@code ?filter=words}), sorted ({@code ?sort=key} or {@code -key}) and paged through. In JSON
 * it is an array of objects, which is filtered and sorted likewise but not paged.
 */
public final class Table<T> implements Block {
    static final String FILTER = "filter";
    private static final String SORT = "sort";
    private static final int PAGE_SIZE = 100;

    /** It is not drawn without a label, and not in JSON without a key. */
    private record Column<T>(String key, String label, Function<T, Cell> cell) {}

    private final String key;
    private final List<T> rows;
    private final List<Column<T>> columns = new ArrayList<>();
    private String whenEmpty = "There are none.";
    private Function<T, String> identity = _ -> "";
    private int pageSize = PAGE_SIZE;

    /** @param key of its array in JSON. If empty, it is only drawn */
    public Table(String key, Collection<T> rows) {
        this.key = key;
        this.rows = List.copyOf(rows);
    }

    public Table<T> column(String columnKey, String label, Function<T, Cell> cell) {
        columns.add(new Column<>(columnKey, label, cell));
        return this;
    }

    /** A value that only the JSON has. */
    public Table<T> field(String fieldKey, Function<T, @Nullable Object> value) {
        return column(fieldKey, "", row -> Cell.NONE.inJson(value.apply(row)));
    }

    /** A last column of buttons. */
    public Table<T> actions(Function<T, Cell> cell) {
        return column("", "Actions", cell);
    }

    public Table<T> whenEmpty(String sentence) {
        whenEmpty = sentence;
        return this;
    }

    /** Lets a live page keep a row, and the focus in it, while others come and go. */
    public Table<T> identifiedBy(Function<T, String> id) {
        identity = id;
        return this;
    }

    public Table<T> pagedBy(int rowsOnAPage) {
        pageSize = rowsOnAPage;
        return this;
    }

    @Override
    public void describe(Map<String, @Nullable Object> json, Link here) {
        if (!key.isEmpty()) {
            json.put(key, chosen(here).stream().map(this::object).toList());
        }
    }

    private Map<String, @Nullable Object> object(T row) {
        Map<String, @Nullable Object> object = new LinkedHashMap<>();
        columns.stream()
                .filter(column -> !column.key().isEmpty())
                .forEach(column ->
                        object.put(column.key(), column.cell().apply(row).json()));
        return object;
    }

    private List<Column<T>> shownColumns() {
        return columns.stream().filter(column -> !column.label().isEmpty()).toList();
    }

    private List<T> chosen(Link here) {
        List<T> chosen = new ArrayList<>(rows);
        if (!here.get(FILTER).isBlank()) {
            List<String> words =
                    List.of(here.get(FILTER).strip().toLowerCase(Locale.ROOT).split("\\s+", -1));
            List<Column<T>> searched = shownColumns();
            chosen.removeIf(row -> !words.stream().allMatch(textOf(row, searched)::contains));
        }
        String sort = here.get(SORT);
        for (Column<T> column : columns) {
            if (!column.key().isEmpty() && (sort.equals(column.key()) || sort.equals("-" + column.key()))) {
                return chosen.stream()
                        .map(row -> Map.entry(row, column.cell().apply(row)))
                        .sorted(Map.Entry.comparingByValue(sort.startsWith("-") ? Cell.ORDER.reversed() : Cell.ORDER))
                        .map(Map.Entry::getKey)
                        .toList();
            }
        }
        return chosen;
    }

    private String textOf(T row, List<Column<T>> searched) {
        return searched.stream()
                .map(column -> column.cell().apply(row).text())
                .collect(Collectors.joining(" "))
                .toLowerCase(Locale.ROOT);
    }

    @Override
    public Html draw(Link here) {
        List<T> chosen = chosen(here);
        if (chosen.isEmpty()) {
            return Html.tag("p", "card empty").add(rows.isEmpty() ? whenEmpty : "Nothing matches the filter.");
        }
        Pager pager = new Pager(here, key.isEmpty() ? "page" : key + "_page", chosen.size(), pageSize);
        List<T> page = chosen.subList(pager.first(), pager.end());
        Html head = Html.tag("tr");
        List<Html> lines = page.stream()
                .map(row -> Html.tag("tr").setIf(!identity.apply(row).isEmpty(), "data-key", identity.apply(row)))
                .toList();
        for (Column<T> column : shownColumns()) {
            List<Cell> cells = page.stream().map(column.cell()).toList();
            boolean isNumeric = cells.stream().anyMatch(Cell::isNumeric);
            head.add(header(column, isNumeric, here));
            for (int i = 0; i < cells.size(); i++) {
                lines.get(i)
                        .add(Html.tag("td")
                                .setIf(isNumeric, "class", "numeric")
                                .add(cells.get(i).html()));
            }
        }
        Html table = Html.tag("table")
                .add(Html.tag("thead").add(head), Html.tag("tbody").addEach(lines, line -> line));
        return Html.tag("div", "card").add(Html.tag("div", "scrolling").add(table), pager.draw());
    }

    private Html header(Column<T> column, boolean isNumeric, Link here) {
        Html header = Html.tag("th").set("scope", "col").setIf(isNumeric, "class", "numeric");
        if (column.key().isEmpty()) {
            return header.add(Html.tag("span", "unseen").add(column.label()));
        }
        boolean isAscending = here.get(SORT).equals(column.key());
        boolean isDescending = here.get(SORT).equals("-" + column.key());
        // Of numbers, the largest are wanted first.
        boolean descendsNext = isAscending || (isNumeric && !isDescending);
        return header.setIf(isAscending || isDescending, "aria-sort", isAscending ? "ascending" : "descending")
                .add(Html.link(here.with(SORT, (descendsNext ? "-" : "") + column.key()))
                        .set("data-in-place", "")
                        .add(column.label()));
    }
}
