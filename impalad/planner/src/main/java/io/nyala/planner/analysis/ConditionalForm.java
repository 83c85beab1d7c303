package io.nyala.planner.analysis;

import io.nyala.functions.FunctionDoc;
import io.nyala.planner.expression.Coalesce;
import io.nyala.planner.expression.Expr;
import io.nyala.planner.expression.IsNull;
import java.util.List;
import java.util.function.Function;

/** The declaration of a conditional function, which the analyzer rewrites and no method computes. */
record ConditionalForm(FunctionDoc doc, int minArguments, int maxArguments, Function<Conditionals, Expr> lowering) {
    static final int ANY_NUMBER = Integer.MAX_VALUE;

    static final List<ConditionalForm> ALL = List.of(
            fixed(
                    "if",
                    "BOOLEAN, T, T -> T",
                    "The second argument if the first is true, and otherwise the third.",
                    "if(NULL, 'yes', 'no') -> no",
                    call -> call.choose(call.truth())),
            fixed(
                    "nvl2",
                    "K, T, T -> T",
                    "The second argument unless the first is NULL, and then the third.",
                    "nvl2(NULL, 'set', 'unset') -> unset",
                    call -> call.choose(Predicates.not(new IsNull(call.first())))),
            new ConditionalForm(
                    new FunctionDoc(
                            "coalesce", "T... -> T", "The first argument that is not NULL.", "coalesce(NULL, 2) -> 2"),
                    1,
                    ANY_NUMBER,
                    Conditionals::coalesce),
            fixed(
                    "ifnull isnull nvl",
                    "T, T -> T",
                    "The first argument, or the second if that is NULL.",
                    "ifnull(NULL, 2) -> 2",
                    Conditionals::coalesce),
            fixed(
                    "nullif",
                    "T, T -> T",
                    "The first argument, or NULL if it equals the second.",
                    "nullif(2, 2) -> NULL",
                    call -> call.nullIf(call.first(), call.last())),
            fixed(
                    "nullifzero",
                    "number -> number",
                    "The number, or NULL if it is 0.",
                    "nullifzero(0) -> NULL",
                    call -> call.nullIf(call.number(), call.zero())),
            fixed(
                    "zeroifnull",
                    "number -> number",
                    "The number, or 0 if it is NULL.",
                    "zeroifnull(NULL) -> 0",
                    call -> new Coalesce(List.of(call.number(), call.zero()))),
            new ConditionalForm(
                    new FunctionDoc(
                            "decode",
                            "K, K, T[, K, T]...[, T] -> T",
                            "The value after the first key that equals the first argument, or else the default at the"
                                    + " end, or NULL. Here NULL equals NULL.",
                            "decode(2, 1, 'one', 2, 'two', 'many') -> two"),
                    3,
                    ANY_NUMBER,
                    Conditionals::decode),
            fixed("nullvalue", "T -> BOOLEAN", "`IS NULL`.", "nullvalue(1) -> false", call -> new IsNull(call.first())),
            fixed(
                    "nonnullvalue",
                    "T -> BOOLEAN",
                    "`IS NOT NULL`.",
                    "nonnullvalue(1) -> true",
                    call -> Predicates.not(new IsNull(call.first()))),
            fixed("istrue", "BOOLEAN -> BOOLEAN", "`IS TRUE`.", "istrue(NULL) -> false", call -> call.is(true)),
            fixed("isfalse", "BOOLEAN -> BOOLEAN", "`IS FALSE`.", "isfalse(NULL) -> false", call -> call.is(false)),
            fixed(
                    "isnottrue",
                    "BOOLEAN -> BOOLEAN",
                    "`IS NOT TRUE`.",
                    "isnottrue(NULL) -> true",
                    call -> Predicates.not(call.is(true))),
            fixed(
                    "isnotfalse",
                    "BOOLEAN -> BOOLEAN",
                    "`IS NOT FALSE`.",
                    "isnotfalse(NULL) -> true",
                    call -> Predicates.not(call.is(false))));

    /** A function that takes as many arguments as its signature shows. */
    private static ConditionalForm fixed(
            String names, String signature, String doc, String example, Function<Conditionals, Expr> lowering) {
        int count = signature.split(",", -1).length;
        return new ConditionalForm(new FunctionDoc(names, signature, doc, example), count, count, lowering);
    }
}
