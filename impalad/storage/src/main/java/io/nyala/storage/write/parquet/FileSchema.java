package io.nyala.storage.write.parquet;

import io.nyala.metadata.type.SqlType;
import io.nyala.storage.write.StoredField;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DateType;
import org.apache.parquet.format.DecimalType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.IntType;
import org.apache.parquet.format.ListType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MapType;
import org.apache.parquet.format.MicroSeconds;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.StringType;
import org.apache.parquet.format.TimeType;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.TimestampType;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.UUIDType;

/** A table's columns as a Parquet schema, with the standard layouts of lists and maps.  */
final class FileSchema {
    private final List<SchemaElement> elements = new ArrayList<>();
    private final List<Leaf> leaves = new ArrayList<>();

    /** Where a node hangs. */
    private record Parent(int column, List<String> path, int repetition, int definition) {}

    FileSchema(List<StoredField> columns) {
        elements.add(new SchemaElement("schema").setNum_children(columns.size()));
        for (int i = 0; i < columns.size(); i++) {
            add(columns.get(i).name(), columns.get(i), new Parent(i, List.of(), 0, 0));
        }
    }

    /** In depth-first order. */
    List<SchemaElement> elements() {
        return elements;
    }

    List<Leaf> leaves() {
        return leaves;
    }

    private void add(String name, StoredField field, Parent parent) {
        add(name, field, field.isRequired() ? FieldRepetitionType.REQUIRED : FieldRepetitionType.OPTIONAL, parent);
    }

    private void add(String name, StoredField field, FieldRepetitionType repetition, Parent parent) {
        SchemaElement element = new SchemaElement(name);
        if (field.hasId()) {
            element.setField_id(field.id());
        }
        Parent self = enter(element, repetition, parent);
        switch (field.type().kind()) {
            case STRUCT -> {
                element.setNum_children(field.parts().size());
                field.parts().forEach(part -> add(part.name(), part, self));
            }
            case ARRAY -> {
                annotate(element.setNum_children(1), ConvertedType.LIST, LogicalType.LIST(new ListType()));
                Parent list = enter(new SchemaElement("list").setNum_children(1), FieldRepetitionType.REPEATED, self);
                add("element", field.parts().getFirst(), list);
            }
            case MAP -> {
                annotate(element.setNum_children(1), ConvertedType.MAP, LogicalType.MAP(new MapType()));
                Parent pairs =
                        enter(new SchemaElement("key_value").setNum_children(2), FieldRepetitionType.REPEATED, self);
                add("key", field.parts().getFirst(), FieldRepetitionType.REQUIRED, pairs);
                add("value", field.parts().getLast(), pairs);
            }
            default -> {
                PhysicalType physical = PhysicalType.of(field);
                element.setType(physical.type());
                if (physical.type() == Type.FIXED_LEN_BYTE_ARRAY) {
                    element.setType_length(physical.width());
                }
                describeType(element, field.type());
                describeForm(element, field.form());
                leaves.add(new Leaf(
                        self.column(), self.path(), field.type(), physical, self.repetition(), self.definition()));
            }
        }
    }

    private Parent enter(SchemaElement element, FieldRepetitionType repetition, Parent parent) {
        elements.add(element.setRepetition_type(repetition));
        return new Parent(
                parent.column(),
                Stream.concat(parent.path().stream(), Stream.of(element.getName()))
                        .toList(),
                parent.repetition() + (repetition == FieldRepetitionType.REPEATED ? 1 : 0),
                parent.definition() + (repetition == FieldRepetitionType.REQUIRED ? 0 : 1));
    }

    private static void describeForm(SchemaElement element, StoredField.Form form) {
        TimeUnit micros = TimeUnit.MICROS(new MicroSeconds());
        switch (form) {
            case TIME -> annotate(element, ConvertedType.TIME_MICROS, LogicalType.TIME(new TimeType(false, micros)));
            case LOCAL_TIMESTAMP, INSTANT ->
                annotate(
                        element,
                        ConvertedType.TIMESTAMP_MICROS,
                        LogicalType.TIMESTAMP(new TimestampType(form == StoredField.Form.INSTANT, micros)));
            case UUID -> element.setLogicalType(LogicalType.UUID(new UUIDType()));
            case PLAIN, SHORT_DECIMAL, FIXED -> {}
        }
    }

    private static void describeType(SchemaElement element, SqlType type) {
        switch (type.kind()) {
            case TINYINT ->
                annotate(element, ConvertedType.INT_8, LogicalType.INTEGER(new IntType((byte) Byte.SIZE, true)));
            case SMALLINT ->
                annotate(element, ConvertedType.INT_16, LogicalType.INTEGER(new IntType((byte) Short.SIZE, true)));
            case DECIMAL ->
                annotate(
                        element.setPrecision(type.precision()).setScale(type.scale()),
                        ConvertedType.DECIMAL,
                        LogicalType.DECIMAL(new DecimalType(type.scale(), type.precision())));
            case STRING, VARCHAR, CHAR -> annotate(element, ConvertedType.UTF8, LogicalType.STRING(new StringType()));
            case DATE -> annotate(element, ConvertedType.DATE, LogicalType.DATE(new DateType()));
            default -> {}
        }
    }

    /** Old readers know only the first annotation. */
    private static void annotate(SchemaElement element, ConvertedType converted, LogicalType logical) {
        element.setConverted_type(converted).setLogicalType(logical);
    }
}
