package io.nyala.storage.parquet;

import static io.nyala.storage.io.CorruptDataException.check;
import static io.nyala.storage.parquet.Thrift.required;

import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.storage.encoding.LittleEndian;
import io.nyala.storage.format.FileFooter;
import io.nyala.storage.format.FileFormat;
import io.nyala.storage.format.RowGroup;
import io.nyala.storage.io.Bytes;
import io.nyala.storage.io.FileInput;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.SchemaElement;

/**
 * Apache Parquet. A file ends with its footer, the footer's length and a magic number.
 *
 * @param tickColumns those, in small letters, whose timestamps at any depth are read as the BIGINT that is stored
 */
public record ParquetFormat(Set<String> tickColumns) implements FileFormat {
    public static final ParquetFormat INSTANCE = new ParquetFormat(Set.of());

    private static final int MAGIC = 0x31524150; // "PAR1"
    private static final int ENCRYPTED_MAGIC = 0x45524150; // "PARE"
    private static final int TRAILER_LENGTH = 2 * Integer.BYTES;
    private static final int LIKELY_FOOTER_LENGTH = 32 * 1024;

    @Override
    public String name() {
        return "Parquet";
    }

    @Override
    public FileFooter readFooter(FileInput input) {
        Bytes bytes = readFooterBytes(input);
        long retainedBytes = Thrift.heapBytes(bytes);
        input.buffers().reserve(retainedBytes);
        FileMetaData metadata = new FileMetaData();
        Thrift.parse(bytes, metadata, "the footer");
        if (!tickColumns.isEmpty()) {
            forgetTimestamps(required(metadata.getSchema()));
        }
        ParquetSchema schema = ParquetSchema.of(metadata);
        List<RowGroup> rowGroups = required(metadata.getRow_groups()).stream()
                .filter(rowGroup -> !ParquetRowGroup.isEmpty(rowGroup))
                .<RowGroup>map(rowGroup -> new ParquetRowGroup(schema, rowGroup))
                .toList();
        return new FileFooter(
                schema.columns().stream().map(ParquetColumn::description).toList(), rowGroups, retainedBytes);
    }

    /** The elements are a tree, written parent first. */
    private void forgetTimestamps(List<SchemaElement> elements) {
        boolean wantsTicks = false;
        long leftInColumn = 0;
        for (SchemaElement element : elements.stream().skip(1).toList()) {
            if (leftInColumn == 0) {
                wantsTicks = tickColumns.contains(required(element.getName()).toLowerCase(Locale.ROOT));
                leftInColumn = 1;
            }
            leftInColumn += element.getNum_children() - 1L;
            boolean isTimestamp = (element.isSetLogicalType()
                            && required(element.getLogicalType()).isSetTIMESTAMP())
                    || element.getConverted_type() == ConvertedType.TIMESTAMP_MILLIS
                    || element.getConverted_type() == ConvertedType.TIMESTAMP_MICROS;
            if (wantsTicks && isTimestamp) {
                element.unsetLogicalType();
                element.unsetConverted_type();
            }
        }
    }

    private static Bytes readFooterBytes(FileInput input) {
        long room = input.file().length() - Integer.BYTES - TRAILER_LENGTH;
        check(room > 0, "it is too short");
        Bytes tail = input.readTail(LIKELY_FOOTER_LENGTH);
        int magic = LittleEndian.intAt(tail.array(), tail.end() - Integer.BYTES);
        if (magic == ENCRYPTED_MAGIC) {
            throw new NyalaException(ErrorCode.NOT_SUPPORTED, "encrypted Parquet files are not supported");
        }
        check(magic == MAGIC, "it does not end with PAR1, so it is cut short or of another format");
        long length = LittleEndian.intAt(tail.array(), tail.end() - TRAILER_LENGTH);
        check(length > 0 && length <= room, "the footer's length is impossible");
        if (length + TRAILER_LENGTH > tail.length()) {
            tail = input.readTail(length + TRAILER_LENGTH);
        }
        return tail.slice(tail.length() - TRAILER_LENGTH - length, length);
    }
}
