package io.nyala.server.hs2;

import io.nyala.metadata.type.Field;
import io.nyala.metadata.type.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.hive.service.rpc.thrift.TCLIServiceConstants;
import org.apache.hive.service.rpc.thrift.TColumnDesc;
import org.apache.hive.service.rpc.thrift.TPrimitiveTypeEntry;
import org.apache.hive.service.rpc.thrift.TTableSchema;
import org.apache.hive.service.rpc.thrift.TTypeDesc;
import org.apache.hive.service.rpc.thrift.TTypeEntry;
import org.apache.hive.service.rpc.thrift.TTypeId;
import org.apache.hive.service.rpc.thrift.TTypeQualifierValue;
import org.apache.hive.service.rpc.thrift.TTypeQualifiers;

/** The columns of a result, in the protocol's terms. */
final class Schemas {
    private Schemas() {}

    static TTableSchema encode(List<Field> columns) {
        TTableSchema schema = new TTableSchema(new ArrayList<>());
        for (Field column : columns) {
            TTypeDesc type = new TTypeDesc(List.of(TTypeEntry.primitiveEntry(entry(column.type()))));
            schema.addToColumns(new TColumnDesc(column.name(), type, schema.getColumnsSize() + 1));
        }
        return schema;
    }

    private static TPrimitiveTypeEntry entry(SqlType type) {
        TPrimitiveTypeEntry entry = new TPrimitiveTypeEntry(id(type));
        TTypeQualifierValue precision = TTypeQualifierValue.i32Value(type.precision());
        if (type.isDecimal()) {
            TTypeQualifierValue scale = TTypeQualifierValue.i32Value(type.scale());
            entry.setTypeQualifiers(new TTypeQualifiers(
                    Map.of(TCLIServiceConstants.PRECISION, precision, TCLIServiceConstants.SCALE, scale)));
        } else if (type.precision() > 0) {
            entry.setTypeQualifiers(
                    new TTypeQualifiers(Map.of(TCLIServiceConstants.CHARACTER_MAXIMUM_LENGTH, precision)));
        }
        return entry;
    }

    private static TTypeId id(SqlType type) {
        return switch (type.kind()) {
            case NULL -> TTypeId.NULL_TYPE;
            case BOOLEAN -> TTypeId.BOOLEAN_TYPE;
            case TINYINT -> TTypeId.TINYINT_TYPE;
            case SMALLINT -> TTypeId.SMALLINT_TYPE;
            case INT -> TTypeId.INT_TYPE;
            case BIGINT -> TTypeId.BIGINT_TYPE;
            case FLOAT -> TTypeId.FLOAT_TYPE;
            case DOUBLE -> TTypeId.DOUBLE_TYPE;
            case DECIMAL -> TTypeId.DECIMAL_TYPE;
            case STRING, ARRAY, MAP, STRUCT -> TTypeId.STRING_TYPE;
            case VARCHAR -> TTypeId.VARCHAR_TYPE;
            case CHAR -> TTypeId.CHAR_TYPE;
            case BINARY -> TTypeId.BINARY_TYPE;
            case DATE -> TTypeId.DATE_TYPE;
            case TIMESTAMP -> TTypeId.TIMESTAMP_TYPE;
        };
    }
}
