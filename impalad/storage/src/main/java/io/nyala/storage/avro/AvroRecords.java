package io.nyala.storage.avro;

import io.nyala.columns.FlatVector;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.metadata.type.Field;
import io.nyala.metadata.type.SqlType;
import io.nyala.storage.format.FileColumn;
import io.nyala.storage.format.Projection;
import io.nyala.storage.format.ReadOptions;
import io.nyala.storage.io.Bytes;
import io.nyala.storage.rows.ColumnBuffer;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.avro.Schema;

/** Decodes records that are in no container file, by the rules for those that are. */
public final class AvroRecords {
    private final Reading rows;
    private final List<Projection> readable;
    private final ColumnBuffer buffer;
    private final Decoder decoder;
    private final AvroInput input = new AvroInput(Bytes.EMPTY);

    public AvroRecords(
            List<Field> columns, Schema written, ReadOptions options, Consumer<String> warnings, MemoryAccount memory) {
        rows = new Resolver(new Scalars(AvroTimes.STANDARD))
                .resolve(new Field("", SqlType.struct(columns)), written, written);
        readable = wholeParts(rows.column());
        buffer = ColumnBuffer.ofRows(columns(), readable, memory);
        decoder = rows.opener().open(buffer, new Reading.Context(options, warnings, new Skippers()));
    }

    private static List<Projection> wholeParts(FileColumn column) {
        return IntStream.range(0, column.parts().size())
                .filter(part -> column.parts().get(part).type() != null
                        && !SqlType.NULL.equals(column.parts().get(part).type()))
                .mapToObj(part -> new Projection(part, wholeParts(column.parts().get(part))))
                .toList();
    }

    /** As a footer would give them. */
    public List<FileColumn> columns() {
        return rows.column().parts();
    }

    public void add(byte[] record, int length) {
        input.load(new Bytes(record, 0, length));
        decoder.decode(input);
    }

    public int size() {
        return buffer.size();
    }

    /** Ends the decoding, and gives the values of all the records for a column or some parts of one. Any thread may call the result. */
    public Function<Projection, FlatVector> finish() {
        return buffer::vectorOf;
    }
}
