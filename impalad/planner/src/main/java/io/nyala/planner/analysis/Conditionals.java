package io.nyala.planner.analysis;

import io.nyala.functions.Operators;
import io.nyala.metadata.error.Position;
import io.nyala.metadata.type.SqlType;
import io.nyala.planner.expression.Case;
import io.nyala.planner.expression.Coalesce;
import io.nyala.planner.expression.Expr;
import io.nyala.planner.expression.IsNull;
import io.nyala.planner.expression.Literal;
import io.nyala.sql.tree.Expression;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * Lowers CASE and the conditional functions to {@link Case} and {@link Coalesce}, which evaluate only the branch that
 * is taken: {@code if(n = 0, NULL, total / n)} never divides by zero.
 */
final class Conditionals {
    private static final int ANY_NUMBER = Integer.MAX_VALUE;

    private record Form(int minArguments, int maxArguments, Function<Conditionals, Expr> lowering) {}

    private static final Map<String, Form> FORMS = Map.ofEntries(
            Map.entry("if", new Form(3, 3, call -> call.choose(call.truth()))),
            Map.entry("nvl2", new Form(3, 3, call -> call.choose(Predicates.not(new IsNull(call.first()))))),
            Map.entry("coalesce", new Form(1, ANY_NUMBER, Conditionals::coalesce)),
            Map.entry("ifnull", new Form(2, 2, Conditionals::coalesce)),
            Map.entry("isnull", new Form(2, 2, Conditionals::coalesce)),
            Map.entry("nvl", new Form(2, 2, Conditionals::coalesce)),
            Map.entry("nullif", new Form(2, 2, call -> call.nullIf(call.first(), call.arguments.getLast()))),
            Map.entry("nullifzero", new Form(1, 1, call -> call.nullIf(call.number(), call.zero()))),
            Map.entry("zeroifnull", new Form(1, 1, call -> new Coalesce(List.of(call.number(), call.zero())))),
            Map.entry("decode", new Form(3, ANY_NUMBER, Conditionals::decode)),
            Map.entry("nullvalue", new Form(1, 1, call -> new IsNull(call.first()))),
            Map.entry("nonnullvalue", new Form(1, 1, call -> Predicates.not(new IsNull(call.first())))),
            Map.entry("istrue", new Form(1, 1, call -> call.is(true))),
            Map.entry("isfalse", new Form(1, 1, call -> call.is(false))),
            Map.entry("isnottrue", new Form(1, 1, call -> Predicates.not(call.is(true)))),
            Map.entry("isnotfalse", new Form(1, 1, call -> Predicates.not(call.is(false)))));

    private final String name;
    private final List<Expr> arguments;
    private final Position position;
    private final Budget budget;

    private Conditionals(Expression.Call call, ExpressionAnalyzer analyzer) {
        this.name = call.name() + "()";
        this.arguments = analyzer.analyze(call.arguments());
        this.position = call.position();
        this.budget = analyzer.budget();
    }

    static Set<String> names() {
        return FORMS.keySet();
    }

    /** Nothing if the call is not to a conditional function. */
    static Optional<Expr> function(Expression.Call call, ExpressionAnalyzer analyzer) {
        Form form = FORMS.get(call.name());
        if (form == null) {
            return Optional.empty();
        }
        int count = call.arguments().size();
        if (count < form.minArguments() || count > form.maxArguments()) {
            String needed = (form.maxArguments() == ANY_NUMBER ? "at least " : "")
                    + Errors.count(form.minArguments(), "argument");
            throw Errors.mismatch(call.position(), call.name() + "() takes " + needed + ", not " + count);
        }
        return Optional.of(form.lowering().apply(new Conditionals(call, analyzer)));
    }

    static Expr caseExpression(Expression.Case expression, ExpressionAnalyzer analyzer) {
        Optional<Expr> subject = expression.subject().map(analyzer::analyze);
        List<Expr> conditions = new ArrayList<>();
        List<Expr> results = new ArrayList<>();
        for (Expression.When when : expression.whens()) {
            Position place = when.condition().position();
            conditions.add(
                    subject.isPresent()
                            ? Calls.call(
                                    Operators.EQ,
                                    place,
                                    analyzer.budget().copy(subject.get(), place),
                                    analyzer.analyze(when.condition()))
                            : analyzer.condition(when.condition(), "WHEN"));
            results.add(analyzer.analyze(when.result()));
        }
        expression.otherwise().map(analyzer::analyze).ifPresent(results::add);
        return branches(conditions, results, "CASE", expression.position());
    }

    /** There is a result for each condition, and perhaps one more for when none holds. */
    private static Expr branches(List<Expr> conditions, List<Expr> results, String construct, Position position) {
        List<Expr> unified = Casts.unify(results, construct, position);
        Expr otherwise = unified.size() > conditions.size()
                ? unified.getLast()
                : Literal.nullOf(unified.getFirst().type());
        return new Case(conditions, unified.subList(0, conditions.size()), otherwise);
    }

    private Expr first() {
        return arguments.getFirst();
    }

    private Expr truth() {
        return Casts.toBoolean(first(), name, position);
    }

    private Expr number() {
        return first().type().equals(SqlType.NULL)
                ? Literal.nullOf(SqlType.TINYINT)
                : Casts.requireNumber(first(), name, position);
    }

    private Expr zero() {
        return Casts.implicit(Literal.of(0, SqlType.TINYINT), number().type(), position);
    }

    private Expr is(boolean truth) {
        return Predicates.isTrue(truth ? truth() : Predicates.not(truth()));
    }

    private Expr choose(Expr condition) {
        return branches(List.of(condition), arguments.subList(1, 3), name, position);
    }

    private Expr coalesce() {
        return arguments.size() == 1 ? first() : new Coalesce(Casts.unify(arguments, name, position));
    }

    private Expr nullIf(Expr value, Expr unwanted) {
        if (value.type().equals(SqlType.NULL)) {
            return Literal.nullOf(unwanted.type());
        }
        Expr equal = Calls.call(Operators.EQ, position, budget.copy(value, position), unwanted);
        return new Case(List.of(equal), List.of(Literal.nullOf(value.type())), value);
    }

    /** Unlike CASE, {@code decode} finds NULL equal to NULL. */
    private Expr decode() {
        List<Expr> conditions = new ArrayList<>();
        List<Expr> results = new ArrayList<>();
        for (int i = 1; i + 1 < arguments.size(); i += 2) {
            conditions.add(
                    Calls.call(Operators.NOT_DISTINCT, position, budget.copy(first(), position), arguments.get(i)));
            results.add(arguments.get(i + 1));
        }
        if (arguments.size() % 2 == 0) {
            results.add(arguments.getLast());
        }
        return branches(conditions, results, name, position);
    }
}
