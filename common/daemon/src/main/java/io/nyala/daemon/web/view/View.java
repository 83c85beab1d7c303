package io.nyala.daemon.web.view;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The content of a page: a title, and blocks below it. */
public final class View implements Answer {
    private final String title;
    private final List<Block> blocks = new ArrayList<>();
    private final List<Html> tools = new ArrayList<>();
    private final List<String> assets = new ArrayList<>();
    private final Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    private String lead = "";
    private boolean hasJson = true;
    private String section = "";
    private String filterHint = "";
    private Duration refresh = Duration.ZERO;

    public View(String title) {
        this.title = title;
    }

    /** The answer to an action. */
    public static View done(String message) {
        return new View("Done")
                .withoutJson()
                .add(Block.notice(Tone.GOOD, message))
                .field("contents", message);
    }

    /** A sentence below the title. */
    public View lead(String sentence) {
        lead = sentence;
        return this;
    }

    /** The path of the menu's entry that this page belongs to, if it has none of its own. */
    public View under(String path) {
        section = path;
        return this;
    }

    /** Leaves out the link to its JSON. */
    public View withoutJson() {
        hasJson = false;
        return this;
    }

    /** Has a browser fetch it again and again, and change only what differs. */
    public View liveEvery(int seconds) {
        refresh = Duration.ofSeconds(seconds);
        return this;
    }

    /** Offers a filter for all of its tables. */
    public View filtered(String hint) {
        filterHint = hint;
        return this;
    }

    /** A button or a link beside the title. */
    public View tool(Html tool) {
        tools.add(tool);
        return this;
    }

    /** Further scripts and style sheets, by the names that the site knows them by. */
    public View using(String... names) {
        Collections.addAll(assets, names);
        return this;
    }

    public View add(Block block) {
        blocks.add(block);
        return this;
    }

    /** A value that only the JSON has. */
    public View field(String key, @Nullable Object value) {
        fields.put(key, value);
        return this;
    }

    public String title() {
        return title;
    }

    public String section() {
        return section;
    }

    public List<String> assets() {
        return List.copyOf(assets);
    }

    public Map<String, @Nullable Object> json(Link here) {
        Map<String, @Nullable Object> json = new LinkedHashMap<>();
        blocks.forEach(block -> block.describe(json, here));
        json.putAll(fields);
        return json;
    }

    public Html draw(Link here) {
        Html heading = Html.tag("div", "heading").add(Html.tag("h1").add(title));
        if (!lead.isEmpty()) {
            heading.add(Html.tag("p").add(lead));
        }
        return Html.tag("main")
                .set("id", "content")
                .set("tabindex", "-1")
                .set("data-refresh-ms", (double) refresh.toMillis())
                .add(Html.tag("header").add(heading, toolbar(here)))
                .addEach(blocks, block -> block.draw(here));
    }

    private Html toolbar(Link here) {
        Html bar = Html.tag("div", "tools");
        if (!filterHint.isEmpty()) {
            bar.add(filter(here));
        }
        bar.addEach(tools, tool -> tool);
        if (refresh.isPositive()) {
            bar.add(Html.tag("button", "live")
                    .set("id", "live")
                    .set("data-own", "")
                    .set("aria-pressed", "true")
                    .set("title", "Pause or resume updates")
                    .add("Live"));
        }
        return hasJson
                ? bar.add(Html.link(here.with("json", ""))
                        .set("class", "button quiet")
                        .add("JSON"))
                : bar;
    }

    private Html filter(Link here) {
        return Html.form("get", here.path())
                .set("role", "search")
                .addEach(
                        here.without(Table.FILTER).parameters().entrySet(),
                        kept -> Html.tag("input")
                                .set("type", "hidden")
                                .set("name", kept.getKey())
                                .set("value", kept.getValue()))
                .add(Html.tag("input")
                        .set("id", "filter")
                        .set("type", "search")
                        .set("name", Table.FILTER)
                        .set("value", here.get(Table.FILTER))
                        .set("placeholder", filterHint)
                        .set("title", "Press / to come here")
                        .set("aria-label", filterHint)
                        .set("autocomplete", "off"));
    }
}
