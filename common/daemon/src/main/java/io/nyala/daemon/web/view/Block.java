package io.nyala.daemon.web.view;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/** A part of a page. Both of its forms may depend on the page's address, which holds the filter and the order. */
@FunctionalInterface
public interface Block {
    Html draw(Link here);

    /** Adds its fields to the page's JSON. */
    default void describe(Map<String, @Nullable Object> json, Link here) {}

    static Block notice(Tone tone, String text) {
        return _ -> Html.tag("p", "notice " + tone.className()).add(text);
    }

    /** Links to the sides of one subject, by their labels. */
    static Block tabs(SequencedMap<String, Link> tabs, String current) {
        return _ -> Html.tag("nav", "tabs")
                .addEach(
                        tabs.entrySet(),
                        tab -> Html.link(tab.getValue())
                                .setIf(tab.getKey().equals(current), "aria-current", "page")
                                .add(tab.getKey()));
    }

    /** Lines whose spaces matter. */
    static Block preformatted(String text) {
        return _ -> Html.tag("pre", "card listing").set("tabindex", "0").add(text);
    }

    /** The same, with its JSON as an object of its own. */
    default Block within(String key) {
        Block body = this;
        return new Block() {
            @Override
            public Html draw(Link here) {
                return body.draw(here);
            }

            @Override
            public void describe(Map<String, @Nullable Object> json, Link here) {
                Map<String, @Nullable Object> inner = new LinkedHashMap<>();
                body.describe(inner, here);
                json.put(key, inner);
            }
        };
    }

    /** The same under a heading. */
    default Block titled(String title) {
        Block body = this;
        return new Block() {
            @Override
            public Html draw(Link here) {
                return Html.tag("section")
                        .set("data-key", title)
                        .add(Html.tag("h2").add(title), body.draw(here));
            }

            @Override
            public void describe(Map<String, @Nullable Object> json, Link here) {
                body.describe(json, here);
            }
        };
    }
}
