package io.nyala.server.arrow;

import io.nyala.metadata.type.Field;
import io.nyala.metadata.type.SqlType;
import io.nyala.metadata.type.TypeKind;
import io.nyala.server.session.ArrowTimestamps;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.arrow.flight.sql.FlightSqlColumnMetadata;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;

/** The Arrow types of SQL's. */
public record ArrowSchemas(ArrowTimestamps timestamps) {
    private static final int DECIMAL_BITS = 128;

    public Schema of(List<Field> columns) {
        return new Schema(columns.stream()
                .map(column -> field(column.name(), column.type(), true))
                .toList());
    }

    /** Columns in which to build rows for a schema of the protocol's. A union is a struct. */
    public static List<Field> columnsFor(Schema schema) {
        return columnsFor(schema.getFields());
    }

    private static List<Field> columnsFor(List<org.apache.arrow.vector.types.pojo.Field> fields) {
        return fields.stream()
                .map(field -> new Field(
                        field.getName(),
                        switch (field.getType()) {
                            case ArrowType.Int _, ArrowType.Bool _ -> SqlType.BIGINT;
                            case ArrowType.List _, ArrowType.Map _ ->
                                SqlType.array(columnsFor(field.getChildren())
                                        .getFirst()
                                        .type());
                            case ArrowType.Struct _, ArrowType.Union _ ->
                                SqlType.struct(columnsFor(field.getChildren()));
                            default -> SqlType.STRING;
                        }))
                .toList();
    }

    private org.apache.arrow.vector.types.pojo.Field field(String name, SqlType type, boolean isNullable) {
        return new org.apache.arrow.vector.types.pojo.Field(
                name, new FieldType(isNullable, typeOf(type), null, notes(type)), children(type));
    }

    /** What Arrow's type leaves out, under the keys that Flight SQL's drivers read. */
    private static Map<String, String> notes(SqlType type) {
        FlightSqlColumnMetadata.Builder notes =
                new FlightSqlColumnMetadata.Builder().typeName(type.kind().name());
        if (type.precision() > 0) {
            notes.precision(type.precision()).scale(type.scale());
        }
        return notes.build().getMetadataMap();
    }

    private List<org.apache.arrow.vector.types.pojo.Field> children(SqlType type) {
        List<org.apache.arrow.vector.types.pojo.Field> children = new ArrayList<>();
        for (Field child : type.fields()) {
            boolean isKey = type.kind() == TypeKind.MAP && children.isEmpty();
            children.add(field(child.name(), child.type(), !isKey));
        }
        return type.kind() == TypeKind.MAP
                ? List.of(new org.apache.arrow.vector.types.pojo.Field(
                        "entries", FieldType.notNullable(ArrowType.Struct.INSTANCE), children))
                : children;
    }

    private ArrowType typeOf(SqlType type) {
        return switch (type.kind()) {
            case NULL -> ArrowType.Null.INSTANCE;
            case BOOLEAN -> ArrowType.Bool.INSTANCE;
            case TINYINT -> new ArrowType.Int(Byte.SIZE, true);
            case SMALLINT -> new ArrowType.Int(Short.SIZE, true);
            case INT -> new ArrowType.Int(Integer.SIZE, true);
            case BIGINT -> new ArrowType.Int(Long.SIZE, true);
            case FLOAT -> new ArrowType.FloatingPoint(FloatingPointPrecision.SINGLE);
            case DOUBLE -> new ArrowType.FloatingPoint(FloatingPointPrecision.DOUBLE);
            case DECIMAL -> new ArrowType.Decimal(type.precision(), type.scale(), DECIMAL_BITS);
            case STRING, VARCHAR, CHAR -> ArrowType.Utf8.INSTANCE;
            case BINARY -> ArrowType.Binary.INSTANCE;
            case DATE -> new ArrowType.Date(DateUnit.DAY);
            case TIMESTAMP ->
                new ArrowType.Timestamp(
                        timestamps == ArrowTimestamps.NANOSECONDS ? TimeUnit.NANOSECOND : TimeUnit.MICROSECOND, null);
            case ARRAY -> ArrowType.List.INSTANCE;
            case MAP -> new ArrowType.Map(false);
            case STRUCT -> ArrowType.Struct.INSTANCE;
        };
    }
}
