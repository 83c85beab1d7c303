package io.nyala.daemon.web.view;

import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One value of a page, in all of its forms. It is drawn only if it is shown.
 *
 * @param json a text, a number, a boolean, or a list or map of those
 * @param text what a filter searches
 */
public record Cell(@Nullable Object json, String text, boolean isNumeric, Supplier<Html> drawing) {
    /** A value that is not known, or does not apply. */
    public static final Cell NONE =
            new Cell(null, "", false, () -> Html.tag("span", "muted").add("–"));

    private static final int LONG_TEXT = 200;

    /** Numbers by their size and all else by its text, with what is missing as the least. */
    static final Comparator<Cell> ORDER = Comparator.<Cell>comparingDouble(
                    cell -> cell.json instanceof Number number ? number.doubleValue() : Double.NEGATIVE_INFINITY)
            .thenComparing(Cell::text, String.CASE_INSENSITIVE_ORDER);

    public static Cell text(String text) {
        return new Cell(text, text, false, () -> Html.text(text));
    }

    /** With a dash in place of an empty one. */
    public static Cell textIfAny(String text) {
        return text.isEmpty() ? NONE.inJson(text) : text(text);
    }

    /** A sentence or more, which may wrap. */
    public static Cell prose(String text) {
        return new Cell(text, text, false, () -> Html.tag("span", "prose").add(text));
    }

    public static Cell code(String text) {
        return new Cell(text, text, false, () -> Html.tag("code").add(text));
    }

    /** A long text that opens from its summary. */
    public static Cell folded(String summary, String text) {
        return code(text)
                .drawn(() -> Html.tag("details")
                        .add(
                                Html.tag("summary").add(Html.tag("code").add(summary)),
                                Html.tag("pre").add(text)));
    }

    public static Cell foldedIfLong(String text) {
        return text.length() > LONG_TEXT ? folded(text.substring(0, LONG_TEXT / 3) + "…", text) : code(text);
    }

    public static Cell number(long number) {
        return quantity(number, Quantities.exact(number));
    }

    public static Cell bytes(long bytes) {
        return quantity(bytes, Quantities.bytes(bytes));
    }

    /** In JSON it is in milliseconds. */
    public static Cell duration(Duration time) {
        return quantity((double) time.toSeconds() * 1000 + time.toNanosPart() / 1e6, Quantities.duration(time));
    }

    public static Cell quantity(Number exact, String shown) {
        return new Cell(exact, shown, true, () -> Html.tag("span", "figure").add(shown));
    }

    /** A browser shows it in its own zone. */
    public static Cell time(Instant time) {
        String text = Quantities.time(time);
        return new Cell(
                text,
                text,
                false,
                () -> Html.tag("time")
                        .set("datetime", time.toString())
                        .set("title", text + " UTC")
                        .add(text));
    }

    public static Cell yesOrNo(boolean value) {
        return text(value ? "Yes" : "No").inJson(value);
    }

    public static Cell badge(String text, Tone tone) {
        return new Cell(
                text,
                text,
                false,
                () -> Html.tag("span", "badge " + tone.className()).add(text));
    }

    /** A bar that is filled to a share from 0 to 1, with a text beside it. */
    public static Cell bar(double share, Cell label) {
        return label.drawn(() -> Html.tag("span", "bar")
                .add(
                        Html.tag("progress").set("max", 1).set("value", share).set("aria-label", label.text),
                        label.html()));
    }

    /** Posts the parameters of {@code action}, once the user has said yes to the question. */
    public static Cell button(String label, String question, Link action) {
        return NONE.drawn(() -> Html.form("post", action.path())
                .set("data-confirm", question)
                .addEach(
                        action.parameters().entrySet(),
                        field -> Html.tag("input")
                                .set("type", "hidden")
                                .set("name", field.getKey())
                                .set("value", field.getValue()))
                .add(Html.tag("button", "danger").add(label)));
    }

    public Html html() {
        return drawing.get();
    }

    public Cell drawn(Supplier<Html> otherwise) {
        return new Cell(json, text, isNumeric, otherwise);
    }

    public Cell inJson(@Nullable Object other) {
        return new Cell(other, text, isNumeric, drawing);
    }

    public Cell linkedTo(Link target) {
        return drawn(() -> Html.link(target).add(html()));
    }

    /** With a second, quieter line. */
    public Cell over(Cell note) {
        return note.text.isEmpty()
                ? this
                : new Cell(
                        json,
                        text + " " + note.text,
                        isNumeric,
                        () -> Html.group().add(html(), Html.tag("div", "note").add(note.html())));
    }
}
