package io.nyala.storage.parquet;

import static io.nyala.storage.io.CorruptDataException.check;
import static io.nyala.storage.parquet.Thrift.required;

import io.nyala.storage.format.FileColumn;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.SchemaElement;

/**
 * A file's schema, which the footer lists as a tree in depth-first order. Each leaf has a chunk in each row group.
 *
 * @param readable the leaves that are top-level columns of a known type, by position in {@code columns}
 */
record ParquetSchema(List<FileColumn> columns, Map<Integer, Leaf> readable, int leafCount, Writer writer) {
    static ParquetSchema of(FileMetaData metadata) {
        List<SchemaElement> elements = required(metadata.getSchema());
        check(!elements.isEmpty(), "the schema is empty");
        List<FileColumn> columns = new ArrayList<>();
        Map<Integer, Leaf> readable = new HashMap<>();
        int leafCount = 0;
        int position = 1;
        while (columns.size() < elements.getFirst().getNum_children()) {
            List<SchemaElement> tree = subtree(elements, position);
            SchemaElement top = tree.getFirst();
            ValueType type =
                    isLeaf(top) && top.getRepetition_type() != FieldRepetitionType.REPEATED ? ValueTypes.of(top) : null;
            if (type == null) {
                columns.add(FileColumn.unreadable(required(top.getName()), describe(top)));
            } else {
                readable.put(columns.size(), Leaf.of(leafCount, top, type, hasKnownOrder(metadata, leafCount)));
                columns.add(FileColumn.of(required(top.getName()), type.sqlType()));
            }
            leafCount += (int) tree.stream().filter(ParquetSchema::isLeaf).count();
            position += tree.size();
        }
        check(position == elements.size(), "the schema is not one tree");
        Writer writer = new Writer(Objects.requireNonNullElse(metadata.getCreated_by(), ""));
        return new ParquetSchema(List.copyOf(columns), Map.copyOf(readable), leafCount, writer);
    }

    private static List<SchemaElement> subtree(List<SchemaElement> elements, int root) {
        int end = root;
        for (long unseen = 1; unseen > 0; unseen--) {
            check(end < elements.size(), "the schema is cut short");
            unseen += Math.max(0, elements.get(end++).getNum_children());
        }
        return elements.subList(root, end);
    }

    private static boolean isLeaf(SchemaElement element) {
        return element.getNum_children() <= 0 && element.isSetType();
    }

    private static String describe(SchemaElement element) {
        if (!isLeaf(element) || element.getRepetition_type() == FieldRepetitionType.REPEATED) {
            return "a nested type";
        }
        return element.getType() + " annotated as "
                + (element.isSetLogicalType() ? element.getLogicalType() : element.getConverted_type());
    }

    private static boolean hasKnownOrder(FileMetaData metadata, int leaf) {
        if (leaf >= metadata.getColumn_ordersSize()) {
            return false;
        }
        ColumnOrder order = required(metadata.getColumn_orders()).get(leaf);
        return order.isSetTYPE_ORDER() || order.isSetIEEE_754_TOTAL_ORDER();
    }

    Leaf leaf(int column) {
        return Objects.requireNonNull(readable.get(column));
    }
}
