package io.nyala.planner.analysis;

import io.nyala.sql.tree.Query;

/** One entry of a WITH clause. It is analysed anew for each use, since no two nodes may define the same column. */
final class WithEntry {
    private final Query.NamedQuery definition;
    private final Environment environment;
    private boolean used;

    WithEntry(Query.NamedQuery definition, Environment environment) {
        this.definition = definition;
        this.environment = environment;
    }

    String name() {
        return definition.name().name();
    }

    /** What the entry's own query sees: the entries before it, but not itself. */
    Environment environment() {
        return environment;
    }

    Rows use() {
        used = true;
        return QueryAnalyzer.analyze(definition.query(), environment).renamed(definition.columns());
    }

    /** A mistake is one even in an entry that nothing uses. */
    void checkIfUnused() {
        if (!used) {
            use();
        }
    }
}
