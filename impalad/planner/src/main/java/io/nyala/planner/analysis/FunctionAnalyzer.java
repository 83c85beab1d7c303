package io.nyala.planner.analysis;

import io.nyala.functions.AnalyticFunction;
import io.nyala.functions.Functions;
import io.nyala.functions.aggregate.Aggregates;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.planner.expression.Expr;
import io.nyala.planner.expression.Literal;
import io.nyala.sql.tree.Expression;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Analyses a function call: finds which kind of function it names, and checks the syntax that only some kinds take. */
final class FunctionAnalyzer {
    private FunctionAnalyzer() {}

    static Expr analyze(Expression.Call call, ExpressionAnalyzer analyzer) {
        if (!isBuiltin(call)) {
            return UserCalls.analyze(call, analyzer, families().flatMap(Set::stream));
        }
        checkSyntax(call);
        if (Aggregates.isAggregate(call.name()) || GroupingFlags.NAMES.contains(call.name())) {
            return analyzer.aggregate(call);
        }
        if (AnalyticFunction.names().contains(call.name())) {
            throw Errors.invalid(call.position(), call.name() + "() needs an OVER clause");
        }
        return Conditionals.function(call, analyzer)
                .or(() -> Intervals.function(call, analyzer))
                .or(() -> Extremes.function(call, analyzer))
                .or(() -> NestedFunctions.function(call, analyzer))
                .orElseGet(() -> Calls.call(
                        call.name(), call.position(), analyzer.analyze(call.arguments()), analyzer.settings()));
    }

    static void checkSyntax(Expression.Call call) {
        checkName(call);
        if (call.star() && !call.name().equals("count")) {
            throw Errors.invalid(call.position(), "only count() takes `*`");
        }
        if (call.distinct() && !Aggregates.isAggregate(call.name())) {
            throw Errors.invalid(call.position(), "DISTINCT is for aggregates, and " + call.name() + "() is none");
        }
    }

    static Expr extract(Expression.Extract extract, ExpressionAnalyzer analyzer) {
        Expr source = analyzer.analyze(extract.source());
        Literal field = Literals.text(extract.field().name());
        return Calls.call("extract", extract.field().position(), List.of(source, field), analyzer.settings());
    }

    /** A built-in function hides a user's of the same name, unless that is called with its database. */
    private static boolean isBuiltin(Expression.Call call) {
        String name = call.name();
        return (call.path().size() == 1 || call.path().equals(List.of(BuiltinFunctions.DATABASE, name)))
                && families().anyMatch(family -> family.contains(name));
    }

    private static void checkName(Expression.Call call) {
        String name = call.name();
        if (!isBuiltin(call)) {
            Stream<String> known = families().flatMap(Set::stream);
            throw new NyalaException(
                    ErrorCode.UNKNOWN_FUNCTION,
                    call.position(),
                    "no built-in function `" + String.join(".", call.path()) + "`"
                            + Suggestions.didYouMean(name, known));
        }
    }

    static Stream<Set<String>> families() {
        return Stream.of(
                Functions.names(),
                Aggregates.names(),
                AnalyticFunction.names(),
                GroupingFlags.NAMES,
                Conditionals.names(),
                NestedFunctions.names());
    }
}
