package io.nyala.planner.analysis;

import static java.util.stream.Collectors.joining;

import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.error.Position;
import io.nyala.planner.expression.Column;
import io.nyala.planner.expression.Expr;
import io.nyala.sql.tree.SelectItem;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Resolves the column names of one query block, and failing that asks the blocks around it. It notes each use of one
 * of its own columns, from whatever depth: that tells what a subquery is correlated with, and where an error lies.
 */
final class Scope {
    private static final int MAX_SOURCES_NAMED = 4;

    record Use(Column column, String name, Position position) {}

    private final Namespace names;
    private final @Nullable Scope outer;
    private final List<Use> uses = new ArrayList<>();

    Scope(Namespace names, @Nullable Scope outer) {
        this.names = names;
        this.outer = outer;
    }

    Expr resolve(List<String> path, Position position) {
        for (Scope scope = this; scope != null; scope = scope.outer) {
            List<Expr> found = scope.find(path, position);
            if (found.size() > 1) {
                throw scope.ambiguous(path, position);
            }
            if (!found.isEmpty()) {
                return scope.use(found.getFirst(), String.join(".", path), position);
            }
        }
        throw unknown(path, position);
    }

    /** What {@code *} or {@code qualifier.*} stands for. */
    List<Source> expand(SelectItem.Star star) {
        List<Source> sources = sources(star.qualifier());
        if (star.qualifier().isEmpty() && sources.isEmpty()) {
            throw Errors.invalid(star.position(), "`*` needs a FROM clause");
        }
        if (sources.isEmpty()) {
            refuseNested(star.qualifier(), star.position());
            throw unknownSource(star.qualifier(), star.position());
        }
        if (!star.qualifier().isEmpty() && sources.size() > 1) {
            throw Errors.ambiguous(
                    star.position(), quoted(star.qualifier()) + " may mean " + describe(sources, " or "));
        }
        return sources;
    }

    Expr use(Expr value, String name, Position position) {
        if (value.type().isNested()) {
            throw Errors.nestedColumn(position, name, value.type());
        }
        value.columns().forEach(column -> uses.add(new Use(column, name, position)));
        return value;
    }

    /** A point in the sequence of uses. */
    int mark() {
        return uses.size();
    }

    /** Grows with each use of a column of the blocks around this one. */
    int outerMark() {
        return outer == null ? 0 : outer.mark() + outer.outerMark();
    }

    List<Use> usesSince(int mark) {
        return List.copyOf(uses.subList(mark, uses.size()));
    }

    void forgetSince(int mark) {
        uses.subList(mark, uses.size()).clear();
    }

    /** Refuses a path that leads into a column of a nested type, of this block or one around it. */
    void refuseNested(List<String> path, Position position) {
        for (Scope scope = this; scope != null; scope = scope.outer) {
            for (int length = 1; length <= Math.min(path.size(), 3); length++) {
                String name = path.get(length - 1);
                for (Source source : scope.sources(path.subList(0, length - 1))) {
                    if (source.find(name).stream()
                            .anyMatch(column -> column.type().isNested())) {
                        throw Errors.nestedColumn(
                                position, name, source.find(name).getFirst().type());
                    }
                }
            }
        }
    }

    private List<Expr> find(List<String> path, Position position) {
        if (path.size() == 1) {
            return names.find(path.getFirst());
        }
        List<Source> sources = sources(qualifier(path));
        List<Expr> found = new ArrayList<>();
        sources.forEach(source -> found.addAll(source.find(path.getLast())));
        if (found.isEmpty() && !sources.isEmpty()) {
            // An alias hides the same alias further out.
            throw unknownColumn(path.getLast(), sources, sources.stream(), position);
        }
        return found;
    }

    private List<Source> sources(List<String> qualifier) {
        return names.sources().stream()
                .filter(source -> source.answersTo(qualifier))
                .toList();
    }

    private Stream<Source> visibleSources() {
        return Stream.concat(names.sources().stream(), outer == null ? Stream.empty() : outer.visibleSources());
    }

    private NyalaException ambiguous(List<String> path, Position position) {
        List<Source> owners = sources(qualifier(path)).stream()
                .filter(source -> !source.find(path.getLast()).isEmpty())
                .toList();
        String cause = owners.size() == 1
                ? owners.getFirst().description() + " has several columns of that name"
                : "it is in " + describe(owners, " and ");
        return Errors.ambiguous(position, "the column " + quoted(path) + " is ambiguous: " + cause);
    }

    private NyalaException unknown(List<String> path, Position position) {
        refuseNested(path, position);
        return path.size() == 1
                ? unknownColumn(path.getFirst(), names.sources(), visibleSources(), position)
                : unknownSource(qualifier(path), position);
    }

    private static NyalaException unknownColumn(
            String name, List<Source> searched, Stream<Source> visible, Position position) {
        String place = searched.isEmpty() ? " is in scope" : " in " + describe(searched, " or ");
        String suggestion = Suggestions.didYouMean(name, visible.flatMap(source -> source.rows().names().stream()));
        return new NyalaException(ErrorCode.UNKNOWN_COLUMN, position, noColumn(name) + place + suggestion);
    }

    /** How the error for an unknown column starts. */
    static String noColumn(String name) {
        return "no column `" + name + "`";
    }

    private NyalaException unknownSource(List<String> qualifier, Position position) {
        Stream<String> aliases = visibleSources()
                .map(Source::path)
                .filter(path -> !path.isEmpty())
                .map(List::getLast);
        return new NyalaException(
                ErrorCode.UNKNOWN_TABLE,
                position,
                "no table or alias " + quoted(qualifier) + " is in scope"
                        + Suggestions.didYouMean(qualifier.getLast(), aliases));
    }

    private static List<String> qualifier(List<String> path) {
        return path.subList(0, path.size() - 1);
    }

    private static String quoted(List<String> path) {
        return "`" + String.join(".", path) + "`";
    }

    private static String describe(List<Source> sources, String separator) {
        return sources.size() > MAX_SOURCES_NAMED
                ? "the " + sources.size() + " tables"
                : sources.stream().map(Source::description).collect(joining(separator));
    }
}
