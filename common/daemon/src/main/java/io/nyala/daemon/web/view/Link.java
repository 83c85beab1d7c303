package io.nyala.daemon.web.view;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/** The address of a page of this daemon. It can name no other site and no script, and its parameters are encoded. */
public record Link(String path, Map<String, String> parameters) {
    private static final Pattern PATH = Pattern.compile("/([\\w-][\\w./-]*)?");

    public Link {
        if (!PATH.matcher(path).matches()) {
            throw new IllegalArgumentException("'" + path + "' is not a path of this daemon");
        }
        parameters = Collections.unmodifiableMap(new LinkedHashMap<>(parameters));
    }

    public static Link to(String path) {
        return new Link(path, Map.of());
    }

    public Link with(String name, Object value) {
        Map<String, String> more = new LinkedHashMap<>(parameters);
        more.put(name, value.toString());
        return new Link(path, more);
    }

    public Link without(String name) {
        Map<String, String> fewer = new LinkedHashMap<>(parameters);
        fewer.remove(name);
        return new Link(path, fewer);
    }

    /** Empty if there is no such parameter. */
    public String get(String name) {
        return parameters.getOrDefault(name, "");
    }

    @Override
    public String toString() {
        StringJoiner query = new StringJoiner("&", path + "?", "").setEmptyValue(path);
        parameters.forEach((name, value) -> query.add(
                URLEncoder.encode(name, UTF_8) + (value.isEmpty() ? "" : "=" + URLEncoder.encode(value, UTF_8))));
        return query.toString();
    }
}
