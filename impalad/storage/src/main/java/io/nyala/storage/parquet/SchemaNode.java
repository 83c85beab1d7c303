package io.nyala.storage.parquet;

import static io.nyala.storage.io.CorruptDataException.check;
import static io.nyala.storage.parquet.Thrift.required;

import io.nyala.storage.format.FileColumn;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.SchemaElement;

/**
 * An element of a file's schema with those below it, as it is stored.
 *
 * @param firstLeaf with {@code endLeaf}, the range of its leaves among the chunks of a row group
 */
record SchemaNode(SchemaElement element, Nesting nesting, List<SchemaNode> children, int firstLeaf, int endLeaf) {
    /** A list takes two levels, so this admits any type that a table can have. */
    private static final int MAX_DEPTH = 256;

    /** From the footer's list, which is in depth-first order. */
    static SchemaNode root(List<SchemaElement> elements) {
        check(!elements.isEmpty(), "the schema is empty");
        Iterator<SchemaElement> rest = elements.iterator();
        SchemaNode root = parse(rest.next(), rest, Nesting.ROOT, 0, 0);
        check(!rest.hasNext(), "the schema is not one tree");
        return root;
    }

    private static SchemaNode parse(
            SchemaElement element, Iterator<SchemaElement> rest, Nesting nesting, int firstLeaf, int depth) {
        check(depth <= MAX_DEPTH, "the schema is nested too deeply");
        List<SchemaNode> children = new ArrayList<>();
        int endLeaf = depth > 0 && element.getNum_children() <= 0 && element.isSetType() ? firstLeaf + 1 : firstLeaf;
        while (children.size() < element.getNum_children()) {
            check(rest.hasNext(), "the schema is cut short");
            SchemaElement child = rest.next();
            check(child.isSetRepetition_type(), "a column is neither required nor optional");
            children.add(parse(child, rest, nesting.child(required(child.getRepetition_type())), endLeaf, depth + 1));
            endLeaf = children.getLast().endLeaf;
        }
        return new SchemaNode(element, nesting, List.copyOf(children), firstLeaf, endLeaf);
    }

    String name() {
        return required(element.getName());
    }

    int fieldId() {
        return element.isSetField_id() ? element.getField_id() : FileColumn.NO_ID;
    }

    boolean isLeaf() {
        return children.isEmpty() && endLeaf > firstLeaf;
    }

    Stream<SchemaNode> leaves() {
        return isLeaf() ? Stream.of(this) : children.stream().flatMap(SchemaNode::leaves);
    }

    boolean isRepeated() {
        return element.getRepetition_type() == FieldRepetitionType.REPEATED;
    }

    boolean isList() {
        return wrapsRepeated()
                && (element.getConverted_type() == ConvertedType.LIST
                        || (element.isSetLogicalType()
                                && required(element.getLogicalType()).isSetLIST()));
    }

    /** Some writers mark the outer group as MAP_KEY_VALUE, and some leave out the value. */
    boolean isMap() {
        return wrapsRepeated()
                && !children.getFirst().children.isEmpty()
                && children.getFirst().children.size() <= 2
                && (element.getConverted_type() == ConvertedType.MAP
                        || element.getConverted_type() == ConvertedType.MAP_KEY_VALUE
                        || (element.isSetLogicalType()
                                && required(element.getLogicalType()).isSetMAP()));
    }

    private boolean wrapsRepeated() {
        return children.size() == 1 && children.getFirst().isRepeated();
    }
}
