package io.nyala.functions;

import java.util.List;

/**
 * What the function reference says of one function.
 *
 * @param names the name and its aliases
 * @param signatures each without the name, such as {@code "STRING[, STRING] -> STRING"}
 * @param example what follows SELECT, then {@code " -> "} and the result, with {@code "; "} between its rows. It may
 *     read {@link #EXAMPLE_TABLE}, and a test runs it
 */
public record FunctionDoc(List<String> names, List<String> signatures, String doc, String example) {
    public static final String EXAMPLE_TABLE =
            "WITH t (id, n, s) AS (VALUES (1, 10, 'a'), (2, 20, 'a'), (3, 20, 'b'), (4, 50, 'c'), (5, NULL, NULL))";

    private static final String ARROW = " -> ";

    /** @param names separated by blanks */
    public FunctionDoc(String names, String signature, String doc, String example) {
        this(List.of(names.split(" ", -1)), List.of(signature), doc, example);
    }

    public String exampleQuery() {
        return example.substring(0, example.lastIndexOf(ARROW));
    }

    public String exampleResult() {
        return example.substring(example.lastIndexOf(ARROW) + ARROW.length());
    }
}
