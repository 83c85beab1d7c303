package io.nyala.daemon.web.view;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;

/** A piece of HTML or SVG. No string is ever taken as markup, so escaping cannot be forgotten. */
public final class Html {
    private static final Pattern NAME = Pattern.compile("[a-zA-Z][a-zA-Z0-9-]*");
    /** A browser runs or fetches the values of these, so escaping would not make them safe. */
    private static final Pattern ACTIVE_ATTRIBUTE =
            Pattern.compile("(?i)on.+|style|href|src|srcdoc|srcset|data|(form)?action");

    private static final Set<String> EMPTY_ELEMENTS = Set.of("input", "link", "meta", "br");

    /** Empty for a text or a group. */
    private final String tag;

    private final String text;
    private final Map<String, String> attributes = new LinkedHashMap<>();
    private final List<Html> children = new ArrayList<>();

    private Html(String tag, String text) {
        this.tag = tag;
        this.text = text;
    }

    public static Html tag(String name) {
        if (!NAME.matcher(name).matches() || name.equalsIgnoreCase("script") || name.equalsIgnoreCase("style")) {
            throw new IllegalArgumentException("no page may hold the element '" + name + "'");
        }
        return new Html(name, "");
    }

    public static Html tag(String name, String classes) {
        return tag(name).set("class", classes);
    }

    public static Html text(String text) {
        return new Html("", text);
    }

    /** Holds children without an element around them. */
    public static Html group() {
        return new Html("", "");
    }

    public static Html link(Link target) {
        return tag("a").to(target);
    }

    public static Html script(Link source) {
        Html script = new Html("script", "");
        script.attributes.put("src", source.toString());
        return script;
    }

    public static Html form(String method, String path) {
        Html form = tag("form").set("method", method);
        form.attributes.put("action", Link.to(path).toString());
        return form;
    }

    public Html to(Link target) {
        attributes.put("href", target.toString());
        return this;
    }

    public Html set(String attribute, String value) {
        if (!NAME.matcher(attribute).matches()
                || ACTIVE_ATTRIBUTE.matcher(attribute).matches()) {
            throw new IllegalArgumentException("the attribute '" + attribute + "' cannot be set to a text");
        }
        attributes.put(attribute, value);
        return this;
    }

    public Html set(String attribute, double value) {
        return set(
                attribute,
                value == Math.rint(value)
                        ? Long.toString((long) value)
                        : Double.toString(Math.round(value * 1000) / 1000.0));
    }

    public Html setIf(boolean condition, String attribute, String value) {
        return condition ? set(attribute, value) : this;
    }

    public Html add(String content) {
        return add(text(content));
    }

    public Html add(Html... more) {
        Collections.addAll(children, more);
        return this;
    }

    public <T> Html addEach(Collection<T> items, Function<T, Html> drawing) {
        items.forEach(item -> children.add(drawing.apply(item)));
        return this;
    }

    /** The markup. */
    @Override
    public String toString() {
        StringBuilder out = new StringBuilder();
        write(out);
        return out.toString();
    }

    private void write(StringBuilder out) {
        if (!tag.isEmpty()) {
            out.append('<').append(tag);
            attributes.forEach((name, value) ->
                    escape(value, out.append(' ').append(name).append("=\"")).append('"'));
            out.append('>');
        }
        escape(text, out);
        children.forEach(child -> child.write(out));
        if (!tag.isEmpty() && !EMPTY_ELEMENTS.contains(tag)) {
            out.append("</").append(tag).append('>');
        }
    }

    private static StringBuilder escape(String text, StringBuilder out) {
        for (int i = 0; i < text.length(); i++) {
            char next = text.charAt(i);
            switch (next) {
                case '<' -> out.append("&lt;");
                case '>' -> out.append("&gt;");
                case '&' -> out.append("&amp;");
                case '"' -> out.append("&quot;");
                case '\'' -> out.append("&#39;");
                default -> out.append(next);
            }
        }
        return out;
    }
}
