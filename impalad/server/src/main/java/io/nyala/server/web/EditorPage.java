package io.nyala.server.web;

import io.nyala.daemon.web.Page;
import io.nyala.daemon.web.Visit;
import io.nyala.daemon.web.view.Html;
import io.nyala.daemon.web.view.Quantities;
import io.nyala.daemon.web.view.View;
import java.util.List;

/** The frame of the SQL editor, which {@code editor.js} brings to life. */
final class EditorPage implements Page {
    @Override
    public View answer(Visit visit) {
        return new View("SQL editor")
                .withoutJson()
                .using("query.css", "editor.css", "editor.js")
                .field("user", visit.identity().user())
                .add(_ -> Html.tag("div", "editor").add(Html.tag("div", "desk").add(source(), outcome()), catalog()));
    }

    private static Html source() {
        Html text = Html.tag("textarea")
                .set("id", "sql")
                .set("aria-label", "SQL")
                .set("placeholder", "select 'Hello'")
                .set("spellcheck", "false")
                .set("autocapitalize", "off")
                .set("autofocus", "")
                .set("wrap", "off")
                .set("data-keywords", SqlText.KEYWORDS);
        Html limit = Html.tag("select")
                .set("id", "limit")
                .set("aria-label", "Rows to fetch")
                .addEach(
                        List.of(1000, 10_000),
                        rows -> Html.tag("option").set("value", rows).add("First " + Quantities.counted(rows, "row")));
        return Html.tag("div", "card")
                .add(Html.tag("div", "source")
                        .add(Html.tag("pre", "sql").set("id", "coloured").set("aria-hidden", "true"), text))
                .add(Html.tag("div", "controls")
                        .add(Html.tag("button", "primary").set("id", "run").add("Run"))
                        .add(Html.tag("button").set("id", "explain").add("Explain"))
                        .add(
                                Html.tag("button", "danger")
                                        .set("id", "cancel")
                                        .set("disabled", "")
                                        .add("Cancel"),
                                limit)
                        .add(Html.tag("span", "note")
                                .add("Ctrl+Enter runs the selection, or else everything. Esc cancels.")));
    }

    private static Html outcome() {
        return Html.group()
                .add(Html.tag("div", "status")
                        .add(Html.tag("span").set("id", "state").set("role", "status"))
                        .add(Html.tag("progress")
                                .set("id", "progress")
                                .set("aria-label", "Scanned")
                                .set("hidden", ""))
                        .add(Html.tag("span", "muted").set("id", "figures"))
                        .add(Html.tag("a")
                                .set("id", "plan-link")
                                .set("target", "_blank")
                                .set("hidden", "")
                                .add("Plan and profile ↗")))
                .add(Html.tag("div", "messages").set("id", "messages").set("role", "alert"))
                .add(Html.tag("div", "card results")
                        .set("id", "results")
                        .set("tabindex", "0")
                        .set("role", "region")
                        .set("aria-label", "Result"));
    }

    private static Html catalog() {
        return Html.tag("aside", "card schema")
                .add(Html.tag("label", "note").set("for", "database").add("Database"))
                .add(Html.tag("select").set("id", "database"))
                .add(Html.tag("input")
                        .set("id", "table-filter")
                        .set("type", "search")
                        .set("placeholder", "Filter tables")
                        .set("aria-label", "Filter tables"))
                .add(Html.tag("div").set("id", "tables"));
    }
}
