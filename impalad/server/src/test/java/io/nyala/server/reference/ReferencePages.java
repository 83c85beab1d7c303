package io.nyala.server.reference;

import static java.util.stream.Collectors.joining;

import io.nyala.functions.FunctionDoc;
import io.nyala.planner.analysis.BuiltinFunctions;
import io.nyala.server.session.Option;
import io.nyala.server.session.Options;
import java.util.Comparator;
import java.util.stream.Stream;

/** Writes the manual's pages of functions and of query options from their declarations. */
final class ReferencePages {
    private static final String GENERATED =
            "<!-- Generated from the declarations. ReferenceTest says how to write it again. -->\n\n";

    private ReferencePages() {}

    static String functions() {
        StringBuilder page =
                new StringBuilder("# Functions\n\n" + GENERATED + """
                In a signature, `T` and `K` stand for any one type, `integer` for TINYINT to BIGINT, and `number` for
                those, FLOAT, DOUBLE and DECIMAL. Arguments are cast implicitly. Unless it says otherwise, a scalar
                function gives NULL for a NULL argument, and an aggregate ignores NULLs and gives NULL without values;
                counts give 0. Every aggregate also takes `DISTINCT` and `OVER`.

                An example is what follows `SELECT`, with `;` between the rows of its result. Some read this table:

                ```sql
                """ + FunctionDoc.EXAMPLE_TABLE + "\n```\n");
        BuiltinFunctions.byFamily().forEach((title, docs) -> {
            page.append("\n## ").append(title).append("\n\n");
            page.append(row("Name", "Signatures", "Gives", "Example")).append("|---|---|---|---|\n");
            docs.stream()
                    .sorted(Comparator.comparing(doc -> doc.names().getFirst()))
                    .forEach(doc -> page.append(row(doc)));
        });
        return page.toString();
    }

    private static String row(FunctionDoc function) {
        return row(
                function.names().stream().map(ReferencePages::code).collect(joining(", ")),
                function.signatures().stream()
                        .map(signature -> code("(" + signature.replaceFirst(" ?-> ", ") → ")))
                        .collect(joining("<br>")),
                function.doc(),
                code(function.exampleQuery()) + " → " + code(function.exampleResult()));
    }

    static String options() {
        return "# Query options\n\n" + GENERATED + """
                A session's values come from `--default_query_options`, then the connection's URL, then `SET`.
                Names ignore case, and an unknown one is an error.

                | Name | Default | Meaning |
                |---|---|---|
                """
                + Options.all().stream()
                        .map(option -> row(code(option.name()), defaultOf(option), option.description()))
                        .collect(joining());
    }

    private static String defaultOf(Option<?> option) {
        return option.equals(Options.TIMEZONE) ? "The host's" : code(String.valueOf(option.defaultValue()));
    }

    private static String code(String text) {
        if (text.isEmpty()) {
            return "empty";
        }
        return text.contains("`") ? "`` " + text + " ``" : "`" + text + "`";
    }

    private static String row(String... cells) {
        return Stream.of(cells).map(cell -> cell.replace("|", "\\|")).collect(joining(" | ", "| ", " |\n"));
    }
}
