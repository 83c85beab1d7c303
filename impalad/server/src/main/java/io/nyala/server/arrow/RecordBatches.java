package io.nyala.server.arrow;

import com.google.protobuf.ByteString;
import io.nyala.columns.Batch;
import io.nyala.columns.BytesVector;
import io.nyala.columns.DoubleVector;
import io.nyala.columns.FlatVector;
import io.nyala.columns.ListVector;
import io.nyala.columns.LongVector;
import io.nyala.columns.StructVector;
import io.nyala.columns.Vector;
import io.nyala.columns.VectorBuilder;
import io.nyala.columns.WideVector;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.server.session.ArrowTimestamps;
import java.nio.ByteBuffer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.arrow.vector.ipc.message.IpcOption;
import org.apache.arrow.vector.ipc.message.MessageSerializer;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;

/** Turns the batches of one result into Arrow's messages. One thread at a time may use it. */
public final class RecordBatches {
    /** Below the 4 MB that gRPC's clients take unless they are told more. */
    private static final int MAX_BODY_BYTES = 3 << 20;

    /** Takes a message, whose body is valid only during the call. */
    public interface Receiver {
        void accept(ByteString header, ByteString body);
    }

    private final Schema schema;
    private final ArrowTimestamps timestamps;
    private final Receiver receiver;
    private final Body body = new Body();

    /** Gives the receiver the schema, with which every stream begins. */
    public RecordBatches(Schema schema, ArrowTimestamps timestamps, Receiver receiver) {
        this.schema = schema;
        this.timestamps = timestamps;
        this.receiver = receiver;
        receiver.accept(
                ByteString.copyFrom(MessageSerializer.serializeMetadata(schema, IpcOption.DEFAULT)), ByteString.EMPTY);
    }

    /** The vectors must be flat. A union is a struct in each row of which one field is not NULL. */
    public void write(Batch batch) {
        body.clear();
        for (int i = 0; i < batch.width(); i++) {
            add(schema.getFields().get(i), (FlatVector) batch.column(i));
        }
        if (body.length() <= MAX_BODY_BYTES || batch.size() == 1) {
            receiver.accept(body.header(batch.size()), body.contents());
            return;
        }
        int rowsEach = Math.ceilDiv(batch.size(), Math.ceilDiv(body.length(), MAX_BODY_BYTES));
        for (int from = 0; from < batch.size(); from += rowsEach) {
            int[] rows = IntStream.range(from, Math.min(from + rowsEach, batch.size()))
                    .toArray();
            write(new Batch(
                    Stream.of(batch.columns()).map(column -> pick(column, rows)).toArray(Vector[]::new), rows.length));
        }
    }

    private void add(Field field, FlatVector vector) {
        if (field.getType() instanceof ArrowType.Null) {
            body.addVector(vector.size(), vector.size());
        } else if (field.getType() instanceof ArrowType.Union) {
            addUnion(field, (StructVector) vector);
        } else {
            addValidity(vector);
            addValues(field, vector);
        }
    }

    private void addValidity(FlatVector vector) {
        boolean[] nulls = vector.nulls();
        byte[] bits = new byte[nulls == null ? 0 : Math.ceilDiv(vector.size(), Byte.SIZE)];
        int nullCount = 0;
        for (int row = 0; nulls != null && row < vector.size(); row++) {
            if (nulls[row]) {
                nullCount++;
            } else {
                bits[row / Byte.SIZE] |= (byte) (1 << (row % Byte.SIZE));
            }
        }
        body.addVector(vector.size(), nullCount);
        body.addBuffer(bits.length).put(bits);
    }

    private void addValues(Field field, FlatVector vector) {
        switch (field.getType()) {
            case ArrowType.Bool _ -> ScalarBuffers.booleans((LongVector) vector, body);
            case ArrowType.Int type -> ScalarBuffers.integers((LongVector) vector, type.getBitWidth(), body);
            case ArrowType.Date _ -> ScalarBuffers.integers((LongVector) vector, Integer.SIZE, body);
            case ArrowType.FloatingPoint type ->
                ScalarBuffers.floats((DoubleVector) vector, type.getPrecision() == FloatingPointPrecision.SINGLE, body);
            case ArrowType.Decimal _ -> ScalarBuffers.decimals(vector, body);
            case ArrowType.Timestamp _ -> ScalarBuffers.timestamps((WideVector) vector, timestamps, body);
            case ArrowType.Binary _ -> ScalarBuffers.slices((BytesVector) vector, body);
            case ArrowType.Utf8 _ -> ScalarBuffers.slices(ScalarBuffers.wellFormed((BytesVector) vector), body);
            case ArrowType.List _, ArrowType.Map _ -> addLists(field, (ListVector) vector);
            case ArrowType.Struct _ -> {
                for (int i = 0; i < field.getChildren().size(); i++) {
                    add(field.getChildren().get(i), ((StructVector) vector).field(i));
                }
            }
            default -> throw new IllegalArgumentException("no column has the type " + field.getType());
        }
    }

    private void addLists(Field field, ListVector lists) {
        ByteBuffer offsets = body.addBuffer(Integer.BYTES * (lists.size() + 1L)).putInt(0);
        VectorBuilder gathered = VectorBuilder.like(lists.elements(), MemoryAccount.UNCOUNTED);
        for (int row = 0; row < lists.size(); row++) {
            if (lists.length(row) > 0) {
                gathered.append(lists.elements(), lists.starts()[row], lists.length(row));
            }
            offsets.putInt(gathered.size());
        }
        FlatVector elements = gathered.build();
        if (field.getType() instanceof ArrowType.Map
                && IntStream.range(0, elements.size()).anyMatch(((StructVector) elements).field(0)::isNull)) {
            throw new NyalaException(
                    ErrorCode.INVALID_VALUE,
                    "the MAP " + field.getName() + " has a NULL key, which Arrow forbids. Join it as a table instead");
        }
        add(field.getChildren().getFirst(), elements);
    }

    private void addUnion(Field field, StructVector choices) {
        int[] chosen = new int[choices.size()];
        for (int row = 0; row < chosen.length; row++) {
            while (choices.fields().get(chosen[row]).isNull(row)) {
                chosen[row]++;
            }
        }
        body.addVector(chosen.length, 0);
        ByteBuffer types = body.addBuffer(chosen.length);
        IntStream.of(chosen).forEach(type -> types.put((byte) type));
        ByteBuffer offsets = body.addBuffer((long) Integer.BYTES * chosen.length);
        int[] counts = new int[choices.fields().size()];
        IntStream.of(chosen).forEach(type -> offsets.putInt(counts[type]++));
        for (int i = 0; i < counts.length; i++) {
            int type = i;
            int[] rows = IntStream.range(0, chosen.length)
                    .filter(row -> chosen[row] == type)
                    .toArray();
            add(field.getChildren().get(type), pick(choices.fields().get(type), rows));
        }
    }

    private static FlatVector pick(Vector source, int[] rows) {
        VectorBuilder picked = VectorBuilder.like(source, MemoryAccount.UNCOUNTED);
        picked.appendRows(source, rows, 0, rows.length);
        return picked.build();
    }
}
