package io.nyala.sql;

import static io.nyala.sql.Tokens.position;

import io.nyala.sql.grammar.ImpalaParser.AliasContext;
import io.nyala.sql.grammar.ImpalaParser.AssignmentContext;
import io.nyala.sql.grammar.ImpalaParser.DeleteContext;
import io.nyala.sql.grammar.ImpalaParser.FromContext;
import io.nyala.sql.grammar.ImpalaParser.MergeActionContext;
import io.nyala.sql.grammar.ImpalaParser.MergeClauseContext;
import io.nyala.sql.grammar.ImpalaParser.MergeContext;
import io.nyala.sql.grammar.ImpalaParser.QualifiedNameContext;
import io.nyala.sql.grammar.ImpalaParser.QueryContext;
import io.nyala.sql.grammar.ImpalaParser.UpdateContext;
import io.nyala.sql.tree.Identifier;
import io.nyala.sql.tree.Modification;
import io.nyala.sql.tree.Modification.Match;
import io.nyala.sql.tree.Query;
import io.nyala.sql.tree.Relation;
import io.nyala.sql.tree.TableName;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds the syntax trees of UPDATE, DELETE and MERGE. */
final class ModificationBuilder {
    /** Impala's limit. */
    private static final int MAX_MERGE_CLAUSES = 1000;

    private final QueryBuilder queries;
    private final ExpressionBuilder expressions;

    /** The rows that a statement reads, and the table among them that it changes. */
    private record Subject(TableName table, List<String> target, Relation from) {}

    ModificationBuilder(QueryBuilder queries, Nesting nesting) {
        this.queries = queries;
        this.expressions = new ExpressionBuilder(queries, nesting);
    }

    Modification modification(QueryContext whole) {
        List<Query.NamedQuery> with =
                whole.namedQuery().stream().map(queries::namedQuery).toList();
        UpdateContext update = whole.change().update();
        DeleteContext delete = whole.change().delete();
        if (update != null) {
            Subject subject = subject(update.qualifiedName(), update.alias(), update.from());
            return new Modification.Update(
                    with,
                    subject.table(),
                    subject.target(),
                    assignments(update.assignment()),
                    subject.from(),
                    expressions.optional(update.expression()));
        } else if (delete != null) {
            Subject subject = subject(delete.qualifiedName(), delete.alias(), delete.from());
            return new Modification.Delete(
                    with, subject.table(), subject.target(), subject.from(), expressions.optional(delete.expression()));
        }
        return merge(with, whole.change().merge());
    }

    private Subject subject(QualifiedNameContext name, @Nullable AliasContext alias, @Nullable FromContext from) {
        TableName written = Tokens.tableName(name);
        if (from == null) {
            Relation.Table table = table(name, alias);
            return new Subject(written, nameOf(table), table);
        }
        if (alias != null) {
            throw Tokens.syntaxError(alias.start, "with a FROM clause, the table gets its alias there");
        }
        Relation relation = queries.from(from);
        List<String> target = Tokens.path(name);
        TableName table = tablesIn(relation)
                .filter(one ->
                        one.path().size() <= 2 && List.of(nameOf(one).getLast()).equals(target))
                .findFirst()
                .map(one -> new TableName(
                        Optional.of(one.path().getFirst())
                                .filter(_ -> one.path().size() == 2),
                        one.path().getLast(),
                        written.position()))
                .orElse(written);
        return new Subject(table, target, relation);
    }

    private static Relation.Table table(QualifiedNameContext name, @Nullable AliasContext alias) {
        return new Relation.Table(
                Tokens.path(name),
                Optional.empty(),
                Tokens.alias(alias),
                Optional.empty(),
                List.of(),
                position(name.start));
    }

    private static List<String> nameOf(Relation.Table table) {
        return table.alias().map(alias -> List.of(alias.name())).orElse(table.path());
    }

    private static Stream<Relation.Table> tablesIn(Relation relation) {
        return switch (relation) {
            case Relation.Table table -> Stream.of(table);
            case Relation.Join join -> Stream.concat(tablesIn(join.left()), tablesIn(join.right()));
            default -> Stream.empty();
        };
    }

    private List<Modification.Assignment> assignments(List<AssignmentContext> contexts) {
        return contexts.stream()
                .map(assignment -> {
                    List<String> path = Tokens.path(assignment.qualifiedName());
                    return new Modification.Assignment(
                            path.subList(0, path.size() - 1),
                            new Identifier(path.getLast(), position(assignment.start)),
                            expressions.expression(assignment.expression()));
                })
                .toList();
    }

    private Modification merge(List<Query.NamedQuery> with, MergeContext merge) {
        if (merge.mergeClause().size() > MAX_MERGE_CLAUSES) {
            throw Tokens.syntaxError(
                    merge.mergeClause(MAX_MERGE_CLAUSES).start,
                    "a MERGE has " + MAX_MERGE_CLAUSES + " WHEN clauses at most");
        }
        return new Modification.Merge(
                with,
                Tokens.tableName(merge.qualifiedName()),
                table(merge.qualifiedName(), merge.alias()),
                queries.relation(merge.relation()),
                expressions.expression(merge.expression()),
                merge.mergeClause().stream().map(this::clause).toList(),
                queries.hints()
                        .between(merge.start, merge.INTO().getSymbol(), merge.bracketHints(), Hints.Place.WRITE));
    }

    private Modification.Clause clause(MergeClauseContext clause) {
        Match match = match(clause);
        MergeActionContext action = clause.mergeAction();
        if ((match == Match.ONLY_SOURCE) != (action.INSERT() != null)) {
            throw Tokens.syntaxError(
                    action.start, match == Match.ONLY_SOURCE ? "expected INSERT" : "expected UPDATE or DELETE");
        }
        if (match == Match.ONLY_TARGET && action.STAR() != null) {
            throw Tokens.syntaxError(action.stop, "`*` stands for a row of the source, and here there is none");
        }
        return new Modification.Clause(
                match, expressions.optional(clause.expression()), action(action), position(clause.start));
    }

    private static Match match(MergeClauseContext clause) {
        if (clause.side == null) {
            return clause.NOT() == null ? Match.BOTH : Match.ONLY_SOURCE;
        }
        return switch (Tokens.identifier(clause.side).name()) {
            case "source" -> Match.ONLY_TARGET;
            case "target" -> Match.ONLY_SOURCE;
            default -> throw Tokens.syntaxError(clause.side, "expected SOURCE or TARGET");
        };
    }

    private Modification.Action action(MergeActionContext action) {
        if (action.STAR() != null) {
            return new Modification.CopySource();
        } else if (action.INSERT() != null) {
            return new Modification.InsertValues(
                    Tokens.identifiers(action.identifierList()), expressions.all(action.expression()));
        }
        return action.UPDATE() != null
                ? new Modification.SetColumns(assignments(action.assignment()))
                : new Modification.DeleteRow();
    }
}
