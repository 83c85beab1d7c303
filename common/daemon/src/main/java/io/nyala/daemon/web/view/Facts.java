package io.nyala.daemon.web.view;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Single values with their labels. Each is a field of the page's JSON. */
public final class Facts implements Block {
    private record Fact(String key, String label, Cell value) {}

    private final String className;
    private final List<Fact> facts = new ArrayList<>();

    private Facts(String className) {
        this.className = className;
    }

    /** The few figures that matter most, in large type. */
    public static Facts tiles() {
        return new Facts("tiles");
    }

    /** One below the other. */
    public static Facts list() {
        return new Facts("card facts");
    }

    /** Side by side, in small type. */
    public static Facts strip() {
        return new Facts("strip");
    }

    /** For a narrow column. */
    public static Facts pairs() {
        return new Facts("pairs");
    }

    public Facts add(String key, String label, Cell value) {
        facts.add(new Fact(key, label, value));
        return this;
    }

    @Override
    public Html draw(Link here) {
        return Html.tag("dl", className)
                .addEach(
                        facts,
                        fact -> Html.tag("div")
                                .add(
                                        Html.tag("dt").add(fact.label()),
                                        Html.tag("dd").add(fact.value().html())));
    }

    @Override
    public void describe(Map<String, @Nullable Object> json, Link here) {
        facts.forEach(fact -> json.put(fact.key(), fact.value().json()));
    }
}
