package io.nyala.server.statement;

import io.nyala.functions.AnalyticFunction;
import io.nyala.functions.aggregate.Aggregates;
import io.nyala.planner.analysis.BuiltinFunctions;
import io.nyala.sql.tree.FunctionStatement;
import java.util.Comparator;
import java.util.List;

/** The built-in functions as SHOW FUNCTIONS lists them, from their declarations. */
final class BuiltinSignatures {
    private static final String ARROW = "->";

    record Builtin(String name, String call, String result) {}

    private BuiltinSignatures() {}

    /** In order of their names. Every aggregate is an analytic function too. */
    static List<Builtin> of(FunctionStatement.Kind kind) {
        return BuiltinFunctions.byFamily().values().stream()
                .flatMap(List::stream)
                .flatMap(doc -> doc.names().stream()
                        .filter(name -> isOfKind(name, kind))
                        .flatMap(name -> doc.signatures().stream().map(signature -> builtin(name, signature))))
                .distinct()
                .sorted(Comparator.comparing(Builtin::name))
                .toList();
    }

    private static boolean isOfKind(String name, FunctionStatement.Kind kind) {
        boolean aggregate = Aggregates.isAggregate(name);
        boolean analytic = aggregate || AnalyticFunction.names().contains(name);
        return switch (kind) {
            case SCALAR -> !analytic;
            case AGGREGATE -> aggregate;
            case ANALYTIC -> analytic;
        };
    }

    private static Builtin builtin(String name, String signature) {
        int arrow = signature.lastIndexOf(ARROW);
        return new Builtin(
                name,
                name + "(" + signature.substring(0, arrow).strip() + ")",
                signature.substring(arrow + ARROW.length()).strip());
    }
}
