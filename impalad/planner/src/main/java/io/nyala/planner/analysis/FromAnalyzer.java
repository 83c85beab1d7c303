package io.nyala.planner.analysis;

import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.error.Position;
import io.nyala.metadata.table.Catalog;
import io.nyala.metadata.table.ColumnDescriptor;
import io.nyala.metadata.table.TableDescriptor;
import io.nyala.metadata.table.TableName;
import io.nyala.planner.expression.Column;
import io.nyala.planner.logical.Plan;
import io.nyala.planner.logical.Scan;
import io.nyala.sql.tree.Identifier;
import io.nyala.sql.tree.Relation;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** Analyses a FROM clause: finds its tables, and joins them in the order in which they are written. */
final class FromAnalyzer {
    /** A plan, and the names of its columns. */
    record Input(Plan plan, Namespace names) {
        static Input of(Source source) {
            return new Input(source.rows().plan(), source);
        }
    }

    private final Environment environment;
    private final boolean straightJoin;
    private final Set<List<String>> paths = new HashSet<>();
    private final List<PivotedRows> pivots = new ArrayList<>();
    private Namespace seen = Namespace.EMPTY;

    FromAnalyzer(Environment environment, boolean straightJoin) {
        this.environment = environment;
        this.straightJoin = straightJoin;
    }

    Input analyze(Relation relation) {
        return switch (relation) {
            case Relation.Table table -> declare(table(table), table.position());
            case Relation.Derived derived -> declare(derived(derived), derived.position());
            case Relation.Pivot pivot ->
                declare(reshaped(pivot.source(), pivot.alias(), (rows, block) -> pivot(pivot, rows, block)), pivot.position());
            case Relation.Unpivot unpivot ->
                declare(
                        reshaped(unpivot.source(), unpivot.alias(), (rows, block) -> UnpivotAnalyzer.analyze(unpivot, rows, block)),
                        unpivot.position());
            case Relation.Join join ->
                new JoinAnalyzer(join, analyze(join.left()), analyze(join.right()), environment).analyze(straightJoin);
        };
    }

    /** Completes the rows of the SELECT that this clause is part of. */
    Rows settle(Rows select) {
        Rows rows = select;
        for (PivotedRows pivot : pivots) {
            rows = pivot.settle(rows);
        }
        return rows;
    }

    private Rows pivot(Relation.Pivot pivot, Rows source, Block block) {
        pivots.add(PivotAnalyzer.analyze(pivot, source, block));
        return pivots.getLast().provisional();
    }

    /** The source of a PIVOT or UNPIVOT is visible only inside that clause. */
    private Source reshaped(Relation source, Optional<Identifier> alias, BiFunction<Rows, Block, Rows> clause) {
        FromAnalyzer inner = new FromAnalyzer(environment, straightJoin);
        Input input = environment.budget().descend(source.position(), () -> inner.analyze(source));
        List<Column> columns = new ArrayList<>();
        List<String> names = new ArrayList<>();
        for (Source part : input.names().sources()) {
            columns.addAll(part.rows().columns());
            names.addAll(part.rows().names());
        }
        Rows rows = clause.apply(inner.settle(new Rows(input.plan(), columns, names)), new Block(input.names(), environment));
        Optional<String> name = alias.map(Identifier::name);
        return new Source(name.stream().toList(), name.orElse("the reshaped table"), rows);
    }

    private Input declare(Source source, Position position) {
        if (!source.path().isEmpty() && !paths.add(source.path())) {
            throw Errors.ambiguous(
                    position,
                    "FROM names `" + String.join(".", source.path()) + "` twice: give one of them another alias");
        }
        environment.budget().spend(source.rows().columns().size(), position);
        seen = new Namespace.Joined(seen, source, Map.of());
        return Input.of(source);
    }

    private Source derived(Relation.Derived derived) {
        Rows rows = QueryAnalyzer.analyze(derived.query(), environment).renamed(derived.columns());
        Optional<String> alias = derived.alias().map(Identifier::name);
        return new Source(alias.stream().toList(), alias.orElse("the subquery"), rows);
    }

    private Source table(Relation.Table reference) {
        List<String> path = reference.path();
        Optional<String> alias = reference.alias().map(Identifier::name);
        for (WithEntry entry : path.size() == 1 ? environment.withEntries() : List.<WithEntry>of()) {
            if (entry.name().equals(path.getFirst())) {
                String name = alias.orElse(entry.name());
                return new Source(List.of(name), name, entry.use());
            }
        }
        if (path.size() > 1) {
            new Scope(seen, environment.outer()).refuseNested(path, reference.position());
        }
        if (path.size() > 2) {
            throw Errors.unsupported(
                    reference.position(), "reading the nested collection `" + String.join(".", path) + "`");
        }
        if (path.size() == 1) {
            environment.naming().unqualified().accept(reference.position());
        }
        TableName name = new TableName(
                path.size() == 2 ? path.getFirst() : environment.naming().database(), path.getLast());
        Rows rows = Errors.at(reference.position(), () -> scan(name, alias.orElse(name.table())));
        return alias.map(given -> new Source(List.of(given), name + " " + given, rows))
                .orElseGet(() -> new Source(List.of(name.database(), name.table()), name.toString(), rows));
    }

    private Rows scan(TableName name, String alias) {
        TableDescriptor table = find(name);
        if (table.isView()) {
            return Views.expand(table, environment);
        }
        table.checkReadable();
        Scan scan = Scan.of(table, alias, environment.analysis().catalog(), environment.columns());
        return new Rows(
                scan,
                scan.outputs(),
                table.columns().stream().map(ColumnDescriptor::name).toList());
    }

    private TableDescriptor find(TableName name) {
        Catalog catalog = environment.analysis().catalog();
        try {
            return catalog.table(name);
        } catch (NyalaException failure) {
            if (failure.code() == ErrorCode.UNKNOWN_DATABASE) {
                String suggestion = Suggestions.didYouMean(name.database(), catalog.databaseNames().stream());
                throw new NyalaException(failure.code(), "no database `" + name.database() + "`" + suggestion);
            }
            if (failure.code() == ErrorCode.UNKNOWN_TABLE) {
                Stream<String> known = Stream.concat(
                        environment.withEntries().stream().map(WithEntry::name),
                        catalog.tableNames(name.database()).stream());
                String detail = "no table `" + name.table() + "` in the database " + name.database();
                throw new NyalaException(failure.code(), detail + Suggestions.didYouMean(name.table(), known));
            }
            throw failure;
        }
    }
}
