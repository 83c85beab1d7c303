package io.nyala.storage.parquet;

import io.nyala.metadata.type.TypeKind;
import io.nyala.storage.format.FileColumn;
import java.util.List;
import java.util.function.Function;
import org.apache.parquet.format.SchemaElement;
import org.jspecify.annotations.Nullable;

/**
 * A column or a part of one as SQL sees it, by the format's rules for lists and maps and their older forms.
 *
 * @param parts one for each of the description's
 * @param leaf its values, if it is a scalar of a known type
 */
record ParquetColumn(
        FileColumn description,
        Nesting nesting,
        SchemaNode node,
        List<ParquetColumn> parts,
        @Nullable Leaf leaf) {

    /** @param leaves gives null for a leaf of an unknown type */
    static List<ParquetColumn> fieldsOf(SchemaNode group, Function<SchemaNode, @Nullable Leaf> leaves) {
        // A repeated field that no annotation explains is a list that is never NULL.
        return group.children().stream()
                .map(field -> field.isRepeated()
                        ? nested(TypeKind.ARRAY, field, group.nesting(), List.of(valueOf(field, leaves)))
                        : valueOf(field, leaves))
                .toList();
    }

    /** One value of a node, whether or not it is repeated. */
    private static ParquetColumn valueOf(SchemaNode node, Function<SchemaNode, @Nullable Leaf> leaves) {
        if (node.firstLeaf() == node.endLeaf()) {
            FileColumn empty = FileColumn.unreadable(node.name(), "a group without fields");
            return new ParquetColumn(empty, node.nesting(), node, List.of(), null);
        }
        if (node.isLeaf()) {
            return scalar(node, leaves.apply(node));
        }
        if (node.isList()) {
            return nested(TypeKind.ARRAY, node, node.nesting(), readingsOfItem(node, leaves));
        }
        return node.isMap()
                ? nested(
                        TypeKind.MAP,
                        node,
                        node.nesting(),
                        fieldsOf(node.children().getFirst(), leaves))
                : nested(TypeKind.STRUCT, node, node.nesting(), fieldsOf(node, leaves));
    }

    /** A repeated group of one field is the item itself in a list of two levels, and wraps it in one of three. */
    private static List<ParquetColumn> readingsOfItem(SchemaNode list, Function<SchemaNode, @Nullable Leaf> leaves) {
        SchemaNode repeated = list.children().getFirst();
        ParquetColumn whole = valueOf(repeated, leaves);
        if (whole.isCollection() || whole.parts.size() != 1) {
            return List.of(whole);
        }
        boolean hasTwoLevels = repeated.children().getFirst().isRepeated()
                || repeated.name().equals("array")
                || repeated.name().equals(list.name() + "_tuple");
        ParquetColumn wrapped = whole.parts.getFirst();
        return hasTwoLevels ? List.of(whole, wrapped) : List.of(wrapped, whole);
    }

    private static ParquetColumn scalar(SchemaNode node, @Nullable Leaf leaf) {
        SchemaElement element = node.element();
        FileColumn description = leaf != null
                ? FileColumn.of(node.name(), leaf.type().sqlType())
                : FileColumn.unreadable(
                        node.name(),
                        element.getType() + " annotated as "
                                + (element.isSetLogicalType()
                                        ? element.getLogicalType()
                                        : element.getConverted_type()));
        return new ParquetColumn(description.withId(node.fieldId()), node.nesting(), node, List.of(), leaf);
    }

    private static ParquetColumn nested(TypeKind kind, SchemaNode node, Nesting nesting, List<ParquetColumn> parts) {
        List<FileColumn> descriptions =
                parts.stream().map(ParquetColumn::description).toList();
        return new ParquetColumn(
                FileColumn.nested(node.name(), kind, descriptions).withId(node.fieldId()), nesting, node, parts, null);
    }

    boolean isCollection() {
        return description.isCollection();
    }
}
