package io.nyala.planner.analysis;

import io.nyala.functions.AnalyticFunction;
import io.nyala.functions.FunctionDoc;
import io.nyala.functions.ScalarDocs;
import io.nyala.functions.aggregate.Aggregates;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Every function that a query can call, whichever part of the engine computes it. */
public final class BuiltinFunctions {
    /** The database by which SQL names them. The metastore does not have it. */
    public static final String DATABASE = "_impala_builtins";

    private BuiltinFunctions() {}

    /** By the title of their family, in the order of the reference. */
    public static Map<String, List<FunctionDoc>> byFamily() {
        Map<String, List<FunctionDoc>> docs = new LinkedHashMap<>();
        docs.put("Aggregates", Aggregates.docs());
        docs.put("Grouping sets", GroupingFlags.docs());
        docs.put("Analytic functions", AnalyticFunction.docs());
        docs.put(
                "Conditionals",
                ConditionalForm.ALL.stream().map(ConditionalForm::doc).toList());
        docs.put("Arrays, maps and structs", NestedFunctions.docs());
        docs.putAll(ScalarDocs.byFamily());
        return docs;
    }

    /** The names that the analyzer accepts. */
    public static List<String> names() {
        return FunctionAnalyzer.families().flatMap(Set::stream).toList();
    }
}
