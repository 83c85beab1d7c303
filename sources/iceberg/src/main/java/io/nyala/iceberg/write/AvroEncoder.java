package io.nyala.iceberg.write;

import io.nyala.columns.BytesVector;
import io.nyala.columns.DoubleVector;
import io.nyala.columns.FlatVector;
import io.nyala.columns.ListVector;
import io.nyala.columns.LongVector;
import io.nyala.columns.StructVector;
import io.nyala.columns.WideVector;
import io.nyala.proto.PlanProto.Compression;
import io.nyala.storage.write.EncoderOptions;
import io.nyala.storage.write.FileEncoder;
import io.nyala.storage.write.StagedFile;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.zip.Deflater;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.io.DatumWriter;
import org.apache.avro.io.Encoder;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SchemaParser;
import org.apache.iceberg.avro.AvroSchemaUtil;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.iceberg.util.DecimalUtil;

/** Writes what {@link StoredValues} gives as an Avro file, in the schema that Iceberg's library makes of the table's. */
final class AvroEncoder implements FileEncoder {
    private final DataFileWriter<Row> writer;
    private final StagedFile output;
    private final long fileBytes;

    private record Row(List<FlatVector> columns, int position) {}

    AvroEncoder(Schema schema, EncoderOptions options, StagedFile output) throws IOException {
        this.output = output;
        fileBytes = options.fileBytes();
        writer = new DataFileWriter<>(new RowWriter(schema.asStruct()))
                .setCodec(codecOf(options.compression()))
                .setMeta("iceberg.schema", SchemaParser.toJson(schema))
                .create(AvroSchemaUtil.convert(schema, "table"), output);
    }

    private static CodecFactory codecOf(Compression compression) {
        int level = compression.getLevel();
        return switch (compression.getCodec()) {
            case NONE -> CodecFactory.nullCodec();
            case GZIP -> CodecFactory.deflateCodec(level == 0 ? Deflater.DEFAULT_COMPRESSION : level);
            case ZSTD -> CodecFactory.zstandardCodec(level == 0 ? CodecFactory.DEFAULT_ZSTANDARD_LEVEL : level);
            default -> CodecFactory.snappyCodec();
        };
    }

    @Override
    public void write(FlatVector[] columns) throws IOException {
        List<FlatVector> all = List.of(columns);
        for (int row = 0; row < columns[0].size(); row++) {
            writer.append(new Row(all, row));
        }
    }

    @Override
    public boolean isFull() {
        return output.length() >= fileBytes;
    }

    @Override
    public void finish() throws IOException {
        writer.close();
    }

    private record RowWriter(Types.StructType rows) implements DatumWriter<Row> {
        @Override
        public void setSchema(org.apache.avro.Schema schema) {}

        @Override
        public void write(Row row, Encoder out) throws IOException {
            writeFields(rows, row.columns(), row.position(), out);
        }
    }

    private static void writeFields(Type.NestedType type, List<FlatVector> values, int row, Encoder out)
            throws IOException {
        List<NestedField> fields = type.fields();
        for (int i = 0; i < values.size(); i++) {
            writeField(fields.get(i), values.get(i), row, out);
        }
    }

    private static void writeField(NestedField field, FlatVector values, int row, Encoder out) throws IOException {
        if (field.isOptional()) {
            out.writeIndex(values.isNull(row) ? 0 : 1);
        }
        if (values.isNull(row)) {
            return;
        }
        Type type = field.type();
        switch (values) {
            case StructVector structs -> writeFields(type.asStructType(), structs.fields(), row, out);
            case ListVector lists -> writeElements(type.asNestedType(), lists, row, out);
            case LongVector _, WideVector _
            when type instanceof Types.DecimalType decimal -> {
                BigDecimal number = (BigDecimal) StoredValues.toLibrary(type, values.valueAt(row));
                out.writeFixed(DecimalUtil.toReusedFixLengthBytes(
                        decimal.precision(),
                        decimal.scale(),
                        number,
                        new byte[TypeUtil.decimalRequiredBytes(decimal.precision())]));
            }
            case LongVector flags
            when type.typeId() == Type.TypeID.BOOLEAN -> out.writeBoolean(flags.values()[row] != 0);
            // An int has the same encoding.
            case LongVector numbers -> out.writeLong(numbers.values()[row]);
            case DoubleVector numbers
            when type.typeId() == Type.TypeID.FLOAT -> out.writeFloat((float) numbers.values()[row]);
            case DoubleVector numbers -> out.writeDouble(numbers.values()[row]);
            case BytesVector bytes
            when type.typeId() == Type.TypeID.FIXED || type.typeId() == Type.TypeID.UUID ->
                out.writeFixed(bytes.data(), bytes.starts()[row], bytes.lengths()[row]);
            case BytesVector bytes -> out.writeBytes(bytes.data(), bytes.starts()[row], bytes.lengths()[row]);
            case WideVector _ -> throw new IllegalArgumentException("cannot write " + type);
        }
    }

    /** A map has the same encoding as a list of its pairs. */
    private static void writeElements(Type.NestedType type, ListVector lists, int row, Encoder out) throws IOException {
        List<FlatVector> parts =
                type.isMapType() ? ((StructVector) lists.elements()).fields() : List.of(lists.elements());
        out.writeArrayStart();
        out.setItemCount(lists.length(row));
        for (int i = 0; i < lists.length(row); i++) {
            out.startItem();
            writeFields(type, parts, lists.starts()[row] + i, out);
        }
        out.writeArrayEnd();
    }
}
