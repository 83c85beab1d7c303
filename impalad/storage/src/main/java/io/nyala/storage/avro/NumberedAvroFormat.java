package io.nyala.storage.avro;

import io.nyala.metadata.avro.AvroSchemas;
import io.nyala.metadata.avro.AvroTypes;
import io.nyala.metadata.type.Field;
import io.nyala.metadata.type.SqlType;
import io.nyala.storage.encoding.SyncMarker;
import io.nyala.storage.format.FileColumn;
import io.nyala.storage.format.FileFooter;
import io.nyala.storage.format.FileFormat;
import io.nyala.storage.format.RowGroup;
import io.nyala.storage.io.Bytes;
import io.nyala.storage.io.CorruptDataException;
import io.nyala.storage.io.FileInput;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.avro.Schema;

/**
 * Avro files by their own schemas, with the field ids that Iceberg notes in them. A UUID comes as its bytes.
 *
 * @param countsRows whether rows need their positions, for which the first use of a file reads all of it
 */
public record NumberedAvroFormat(boolean countsRows) implements FileFormat {
    private static final int WINDOW_BYTES = 1 << 20;

    @Override
    public String name() {
        return "Avro";
    }

    @Override
    public FileFooter readFooter(FileInput input) {
        AvroHeader header = AvroHeader.read(input);
        Schema written = header.parseSchema();
        AvroFormat plain = new AvroFormat(typeOf(written, 0).fields(), Optional.empty());
        FileFooter footer = plain.footer(header, written, input.file().length());
        return new FileFooter(
                numberedFields(footer.columns(), AvroSchemas.withoutNull(written)),
                countsRows ? counted(footer.rowGroups(), header, input) : footer.rowGroups(),
                footer.retainedBytes());
    }

    private static SqlType typeOf(Schema declared, int depth) {
        CorruptDataException.check(depth <= AvroTypes.MAX_DEPTH, "its schema is nested too deeply");
        Schema schema = AvroSchemas.withoutNull(declared);
        if (Resolver.isListOfPairs(schema)) {
            List<Field> pair = typeOf(schema.getElementType(), depth + 1).fields();
            return SqlType.map(pair.getFirst().type(), pair.getLast().type());
        }
        return switch (schema.getType()) {
            case ARRAY -> SqlType.array(typeOf(schema.getElementType(), depth + 1));
            case MAP -> SqlType.map(SqlType.STRING, typeOf(schema.getValueType(), depth + 1));
            case RECORD ->
                SqlType.struct(schema.getFields().stream()
                        .map(field -> new Field(field.name(), typeOf(field.schema(), depth + 1)))
                        .toList());
            default -> AvroTypes.isUuidInBytes(schema) ? SqlType.BINARY : AvroTypes.scalarOf(schema);
        };
    }

    private static List<FileColumn> numberedFields(List<FileColumn> columns, Schema record) {
        return record.getFields().stream()
                .map(field -> {
                    FileColumn column = numberedParts(columns.get(field.pos()), field.schema());
                    return field.getObjectProp("field-id") instanceof Integer id ? column.withId(id) : column;
                })
                .toList();
    }

    /** Items, keys and values go by their places, so only the fields of structs need ids. */
    private static FileColumn numberedParts(FileColumn column, Schema declared) {
        Schema schema = AvroSchemas.withoutNull(declared);
        List<FileColumn> parts = column.parts();
        return column.withParts(
                switch (schema.getType()) {
                    case RECORD -> numberedFields(parts, schema);
                    case ARRAY ->
                        Resolver.isListOfPairs(schema)
                                ? numberedFields(parts, schema.getElementType())
                                : List.of(numberedParts(parts.getFirst(), schema.getElementType()));
                    case MAP -> List.of(parts.getFirst(), numberedParts(parts.getLast(), schema.getValueType()));
                    default -> parts;
                });
    }

    /** Steps from the head of each block to that of the next. */
    private static List<RowGroup> counted(List<RowGroup> pieces, AvroHeader header, FileInput input) {
        long fileLength = input.file().length();
        byte[] window = input.buffers().take(WINDOW_BYTES);
        long windowStart = 0;
        long windowEnd = 0;
        long position = header.length();
        List<RowGroup> counted = new ArrayList<>();
        for (RowGroup piece : pieces) {
            long rows = 0;
            while (position < piece.extent().end()) {
                if (Math.min(fileLength, position + 2 * AvroInput.MAX_NUMBER_LENGTH) > windowEnd) {
                    windowStart = position;
                    windowEnd = Math.min(fileLength, position + WINDOW_BYTES);
                    input.read(windowStart, window, 0, (int) (windowEnd - windowStart));
                }
                AvroInput block =
                        new AvroInput(new Bytes(window, (int) (position - windowStart), (int) (windowEnd - position)));
                long count = block.readLong();
                long length = block.readLong();
                CorruptDataException.check(
                        count >= 0 && count <= Integer.MAX_VALUE, "a block has an impossible number of rows");
                position = windowEnd - block.remaining() + SyncMarker.LENGTH;
                CorruptDataException.check(
                        length >= 0 && length <= fileLength - position, "it ends in the middle of a block");
                position += length;
                rows += count;
            }
            counted.add(((AvroPiece) piece).withRowCount(rows));
        }
        return counted;
    }
}
