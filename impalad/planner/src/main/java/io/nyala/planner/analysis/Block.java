package io.nyala.planner.analysis;

/** What the expressions of one SELECT, or of one ON clause, share: their names, subqueries and unnested arrays. */
record Block(Environment environment, Scope scope, Subqueries subqueries, Zip zip) {
    Block(Namespace names, Environment environment) {
        this(environment, new Scope(names, environment.outer()), new Subqueries(), new Zip());
    }

    /** An analyzer for a clause in which aggregates are not allowed. */
    ExpressionAnalyzer scalars(String clause) {
        return new ExpressionAnalyzer(this, call -> {
            throw Errors.invalid(call.position(), "the aggregate " + call.name() + "() is not allowed in " + clause);
        });
    }
}
