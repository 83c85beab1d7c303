package io.nyala.server.arrow;

import com.google.flatbuffers.FlatBufferBuilder;
import com.google.protobuf.ByteString;
import com.google.protobuf.UnsafeByteOperations;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.arrow.flatbuf.Buffer;
import org.apache.arrow.flatbuf.FieldNode;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.RecordBatch;
import org.apache.arrow.vector.ipc.message.IpcOption;
import org.apache.arrow.vector.ipc.message.MessageSerializer;

/** The buffers of one record batch, end to end, and the header that says where they are. It is reused for the next. */
final class Body {
    private static final int ALIGNMENT = 8;
    private static final int MAX_BYTES = Integer.MAX_VALUE - (1 << 20);

    private record Node(int rows, int nulls) {}

    private record Extent(int start, int length) {}

    private final List<Node> nodes = new ArrayList<>();
    private final List<Extent> buffers = new ArrayList<>();
    private byte[] bytes = new byte[0];
    private int length;

    void clear() {
        nodes.clear();
        buffers.clear();
        length = 0;
    }

    int length() {
        return length;
    }

    /** Starts a vector. Its buffers follow, and then its children. */
    void addVector(int rows, int nulls) {
        nodes.add(new Node(rows, nulls));
    }

    /** A buffer for the caller to fill wholly, before it adds another. */
    ByteBuffer addBuffer(long size) {
        long end = length + Math.ceilDiv(size, ALIGNMENT) * ALIGNMENT;
        if (end > MAX_BYTES) {
            throw new NyalaException(ErrorCode.NOT_SUPPORTED, "a batch of rows for Arrow may have at most 2 GB");
        }
        if (end > bytes.length) {
            bytes = Arrays.copyOf(bytes, Math.clamp(2L * bytes.length, (int) end, MAX_BYTES));
        }
        int start = length;
        length = (int) end;
        Arrays.fill(bytes, start + (int) size, length, (byte) 0);
        buffers.add(new Extent(start, (int) size));
        return ByteBuffer.wrap(bytes, start, (int) size).slice().order(ByteOrder.LITTLE_ENDIAN);
    }

    /** Valid until {@link #clear}. */
    ByteString contents() {
        return UnsafeByteOperations.unsafeWrap(bytes, 0, length);
    }

    ByteString header(int rows) {
        // FlatBuffers are built from their end.
        FlatBufferBuilder header = new FlatBufferBuilder();
        RecordBatch.startNodesVector(header, nodes.size());
        nodes.reversed().forEach(node -> FieldNode.createFieldNode(header, node.rows(), node.nulls()));
        int nodeList = header.endVector();
        RecordBatch.startBuffersVector(header, buffers.size());
        buffers.reversed().forEach(buffer -> Buffer.createBuffer(header, buffer.start(), buffer.length()));
        int bufferList = header.endVector();
        RecordBatch.startRecordBatch(header);
        RecordBatch.addLength(header, rows);
        RecordBatch.addNodes(header, nodeList);
        RecordBatch.addBuffers(header, bufferList);
        int batch = RecordBatch.endRecordBatch(header);
        return ByteString.copyFrom(MessageSerializer.serializeMessage(
                header, MessageHeader.RecordBatch, batch, length, IpcOption.DEFAULT));
    }
}
