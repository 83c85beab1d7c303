package io.nyala.planner.analysis;

import io.nyala.planner.expression.Expr;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The columns of one table or subquery of a FROM clause. */
final class Source implements Namespace {
    private final List<String> path;
    private final String description;
    private final Rows rows;
    private final Map<String, List<Expr>> byName = new HashMap<>();

    /**
     * Names some rows.
     *
     * @param path the alias; or the database and name of a table without one; or nothing, for a subquery without one
     * @param description what errors call it
     */
    Source(List<String> path, String description, Rows rows) {
        this.path = path;
        this.description = description;
        this.rows = rows;
        for (int i = 0; i < rows.names().size(); i++) {
            byName.computeIfAbsent(rows.names().get(i), _ -> new ArrayList<>(1))
                    .add(rows.columns().get(i));
        }
    }

    List<String> path() {
        return path;
    }

    String description() {
        return description;
    }

    Rows rows() {
        return rows;
    }

    boolean answersTo(List<String> qualifier) {
        int omitted = path.size() - qualifier.size();
        return omitted >= 0 && path.subList(omitted, path.size()).equals(qualifier);
    }

    @Override
    public List<Expr> find(String name) {
        return byName.getOrDefault(name, List.of());
    }

    @Override
    public List<Source> sources() {
        return List.of(this);
    }
}
