package io.nyala.shell.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nyala.shell.client.Notation;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An object for each row, on a line of its own. The values must have been fetched in {@link #NOTATION}. */
public final class JsonPrinter implements ResultPrinter {
    public static final Notation NOTATION = new Notation() {
        @Override
        public String ofNull() {
            return "null";
        }

        @Override
        public String ofText(String text) {
            return quoted(text);
        }

        @Override
        public String ofBytes(ByteBuffer bytes) {
            return "\"" + UTF_8.decode(Base64.getEncoder().encode(bytes)) + "\"";
        }

        @Override
        public String ofFloating(double value, String shortest) {
            return Double.isFinite(value) ? shortest : quoted(shortest);
        }
    };

    private final Appendable out;
    private final List<String> keys = new ArrayList<>();
    private final boolean isArray;

    /** In an array, a row waits until it is known whether a comma follows it. */
    private @Nullable String held;

    /** @param isArray whether the objects make one array, which stays unclosed if the statement fails */
    public JsonPrinter(Appendable out, List<String> header, boolean isArray) {
        this.out = out;
        this.isArray = isArray;
        // Most readers keep only one of two members with the same name.
        Set<String> seen = new HashSet<>();
        for (String name : header) {
            String key = name;
            for (int copy = 2; seen.contains(key) || (!key.equals(name) && header.contains(key)); copy++) {
                key = name + "_" + copy;
            }
            seen.add(key);
            keys.add(quoted(key) + ":");
        }
    }

    @Override
    public void add(List<List<String>> rows) throws IOException {
        for (List<String> row : rows) {
            StringBuilder object = new StringBuilder();
            for (int i = 0; i < keys.size(); i++) {
                object.append(i == 0 ? '{' : ',').append(keys.get(i)).append(row.get(i));
            }
            object.append('}');
            if (isArray) {
                out.append(held == null ? "[\n" : held + ",\n");
                held = object.toString();
            } else {
                out.append(object.append('\n'));
            }
        }
    }

    @Override
    public void finish() throws IOException {
        if (isArray) {
            out.append(held == null ? "[]\n" : held + "\n]\n");
        }
    }

    private static String quoted(String text) {
        StringBuilder json = new StringBuilder(text.length() + 2).append('"');
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            switch (c) {
                case '"', '\\' -> json.append('\\').append(c);
                case '\n' -> json.append("\\n");
                case '\t' -> json.append("\\t");
                default -> {
                    if (Glyphs.isControl(c)) {
                        json.append("\\u").append(HexFormat.of().toHexDigits(c));
                    } else {
                        json.append(c);
                    }
                }
            }
        }
        return json.append('"').toString();
    }
}
