package io.nyala.sql;

import io.nyala.sql.grammar.ImpalaParser.KeyBoundContext;
import io.nyala.sql.grammar.ImpalaParser.KeyRangeContext;
import io.nyala.sql.grammar.ImpalaParser.PartitionByContext;
import io.nyala.sql.grammar.ImpalaParser.PartitionSpecContext;
import io.nyala.sql.grammar.ImpalaParser.TransformContext;
import io.nyala.sql.tree.Expression;
import io.nyala.sql.tree.Partitioning;
import io.nyala.sql.tree.Partitioning.Bound;
import io.nyala.sql.tree.Partitioning.Range;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Builds Iceberg's partition transforms, and Kudu's hashes and ranges. */
record PartitioningBuilder(ExpressionBuilder expressions) {
    static Partitioning.Spec spec(PartitionSpecContext context) {
        return new Partitioning.Spec(
                context.transform().stream().map(PartitioningBuilder::transform).toList(),
                Tokens.position(context.start));
    }

    private static Partitioning.Transform transform(TransformContext context) {
        String written = context.name == null
                ? "identity"
                : Tokens.identifier(context.name).name();
        String name = written.matches("(year|month|day|hour)s") ? written.substring(0, written.length() - 1) : written;
        if (!name.matches("identity|bucket|truncate|year|month|day|hour|void")) {
            throw Tokens.syntaxError(
                    context.start,
                    "expected IDENTITY, BUCKET, TRUNCATE, YEAR, MONTH, DAY, HOUR or VOID as a transform");
        }
        boolean hasWidth = name.matches("bucket|truncate");
        if (hasWidth != (context.NUMBER() != null)) {
            throw Tokens.syntaxError(
                    context.start, name + "() takes " + (hasWidth ? "a number and a column" : "only a column"));
        }
        return new Partitioning.Transform(
                name,
                Tokens.identifier(context.column),
                Optional.ofNullable(context.NUMBER()).map(Tokens::count));
    }

    Partitioning.Levels levels(PartitionByContext context) {
        return new Partitioning.Levels(
                context.hashLevel().stream()
                        .map(hash -> new Partitioning.Hash(
                                Tokens.identifiers(hash.identifierList()), Tokens.count(hash.NUMBER())))
                        .toList(),
                Optional.ofNullable(context.rangeLevel())
                        .map(level -> new Partitioning.Ranges(
                                Tokens.identifiers(level.identifierList()),
                                level.keyRange().stream().map(this::range).toList())),
                Tokens.position(context.start));
    }

    Range range(KeyRangeContext context) {
        if (context.only != null) {
            if (!context.word.getText().equalsIgnoreCase("VALUE")) {
                throw Tokens.syntaxError(context.word, "expected VALUE");
            }
            Bound only = new Bound(values(context.only), true);
            return new Range(only, only);
        }
        Set<Boolean> ascending = Stream.of(context.leftSign, context.rightSign)
                .filter(Objects::nonNull)
                .map(sign -> sign.getText().startsWith("<"))
                .collect(Collectors.toSet());
        if (ascending.size() != 1) {
            throw Tokens.syntaxError(context.start, "a range takes a lower bound, an upper one, or one of each");
        }
        Bound left = bound(context.left, context.leftSign);
        Bound right = bound(context.right, context.rightSign);
        return ascending.contains(true) ? new Range(left, right) : new Range(right, left);
    }

    private Bound bound(@Nullable KeyBoundContext values, Token sign) {
        return values == null
                ? Bound.OPEN
                : new Bound(values(values), sign.getText().endsWith("="));
    }

    private List<Expression> values(KeyBoundContext bound) {
        return bound.operand() == null
                ? expressions.all(bound.expression())
                : List.of(expressions.operand(bound.operand()));
    }
}
