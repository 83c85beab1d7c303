package io.nyala.planner.logical;

import io.nyala.metadata.type.Field;
import io.nyala.metadata.type.TypePaths;
import io.nyala.planner.expression.Column;
import io.nyala.planner.expression.ColumnAllocator;
import io.nyala.planner.expression.Expr;
import io.nyala.planner.expression.ExprText;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Each input row once for every element of its collections. Several collections advance together, and the shorter ones
 * are padded with NULLs.
 *
 * @param outer whether a row without elements comes out once, padded with NULLs
 */
public record Unnest(Plan input, List<Expr> collections, List<Element> elements, boolean outer) implements Plan {
    /** A new column, which holds a part of the current element of one of the collections. */
    public record Element(Column column, int collection, Part part) {
        public Element withColumn(Column other) {
            return new Element(other, collection, part);
        }
    }

    public enum Part {
        ITEM,
        POS,
        KEY,
        VALUE;

        /** What a path calls it. */
        public String memberName() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public Unnest {
        collections = List.copyOf(collections);
        elements = List.copyOf(elements);
    }

    /** A node with a new column for each of the {@link TypePaths#members} of each collection, in that order. */
    public static Unnest of(Plan input, List<Expr> collections, ColumnAllocator allocator) {
        List<Element> elements = new ArrayList<>();
        for (int i = 0; i < collections.size(); i++) {
            String prefix = ExprText.nameOf(collections.get(i)) + ".";
            for (Field member : TypePaths.members(collections.get(i).type())) {
                Part part = Part.valueOf(member.name().toUpperCase(Locale.ROOT));
                elements.add(new Element(allocator.allocate(prefix + member.name(), member.type()), i, part));
            }
        }
        return new Unnest(input, collections, elements, false);
    }

    public List<Column> columnsOf(int collection) {
        return elements.stream()
                .filter(element -> element.collection() == collection)
                .map(Element::column)
                .toList();
    }

    public Unnest withElements(List<Element> others) {
        return new Unnest(input, collections, others, outer);
    }

    public Unnest withOuter(boolean keepsEmpty) {
        return new Unnest(input, collections, elements, keepsEmpty);
    }

    @Override
    public List<Column> outputs() {
        return Stream.concat(input.outputs().stream(), elements.stream().map(Element::column))
                .toList();
    }

    @Override
    public List<Plan> inputs() {
        return List.of(input);
    }

    @Override
    public Plan withInputs(List<Plan> inputs) {
        return new Unnest(inputs.getFirst(), collections, elements, outer);
    }

    @Override
    public List<Expr> expressions() {
        return collections;
    }

    @Override
    public Plan mapExpressions(UnaryOperator<Expr> mapping) {
        return new Unnest(input, collections.stream().map(mapping).toList(), elements, outer);
    }
}
