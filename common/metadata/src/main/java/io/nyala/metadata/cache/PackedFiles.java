package io.nyala.metadata.cache;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.ByteString;
import com.google.protobuf.CodedInputStream;
import com.google.protobuf.CodedOutputStream;
import io.nyala.metadata.table.FileDescriptor;
import io.nyala.metadata.table.FileDescriptor.Block;
import io.nyala.metadata.table.FileDescriptor.Replica;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The files of a partition as they are cached and sent, in a fraction of the heap that their descriptors take. A name
 * is kept without the start and the end that it shares with the one before, a time as its distance from the one before,
 * and a host in full only where it first occurs. Equal lists give equal bytes.
 */
public record PackedFiles(ByteString bytes) {
    public static PackedFiles of(List<FileDescriptor> files) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            Packer packer = new Packer(CodedOutputStream.newInstance(bytes, 256));
            for (FileDescriptor file : files) {
                packer.write(file);
            }
            packer.out.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new PackedFiles(ByteString.copyFrom(bytes.toByteArray()));
    }

    public List<FileDescriptor> unpack() {
        Unpacker unpacker = new Unpacker(bytes.newCodedInput());
        List<FileDescriptor> files = new ArrayList<>();
        try {
            while (!unpacker.in.isAtEnd()) {
                files.add(unpacker.read());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return files;
    }

    private static final class Packer {
        private final CodedOutputStream out;
        private final Map<Replica, Integer> replicas = new HashMap<>();
        private byte[] lastName = {};
        private long lastTime;

        Packer(CodedOutputStream out) {
            this.out = out;
        }

        void write(FileDescriptor file) throws IOException {
            writeName(file.relativePath().getBytes(UTF_8));
            out.writeUInt64NoTag(file.length());
            out.writeSInt64NoTag(file.modificationTime() - lastTime);
            lastTime = file.modificationTime();
            out.writeStringNoTag(file.version());
            out.writeUInt32NoTag(file.blocks().size());
            for (Block block : file.blocks()) {
                out.writeUInt64NoTag(block.offset());
                out.writeUInt64NoTag(block.length());
                out.writeUInt32NoTag(block.replicas().size());
                for (Replica replica : block.replicas()) {
                    writeReplica(replica);
                }
            }
        }

        private void writeName(byte[] name) throws IOException {
            int common = Math.min(name.length, lastName.length);
            int start = 0;
            while (start < common && name[start] == lastName[start]) {
                start++;
            }
            int end = 0;
            while (start + end < common && name[name.length - 1 - end] == lastName[lastName.length - 1 - end]) {
                end++;
            }
            out.writeUInt32NoTag(start);
            out.writeUInt32NoTag(end);
            out.writeByteArrayNoTag(Arrays.copyOfRange(name, start, name.length - end));
            lastName = name;
        }

        private void writeReplica(Replica replica) throws IOException {
            int known = replicas.size();
            int index = replicas.computeIfAbsent(replica, _ -> known);
            out.writeUInt32NoTag(index);
            if (index == known) {
                out.writeStringNoTag(replica.host());
                out.writeStringNoTag(replica.address());
                out.writeBoolNoTag(replica.isCached());
            }
        }
    }

    private static final class Unpacker {
        private final CodedInputStream in;
        private final List<Replica> replicas = new ArrayList<>();
        private byte[] name = {};
        private long time;

        Unpacker(CodedInputStream in) {
            this.in = in;
        }

        FileDescriptor read() throws IOException {
            readName();
            long length = in.readUInt64();
            time += in.readSInt64();
            String version = in.readString();
            List<Block> blocks = new ArrayList<>();
            for (int left = in.readUInt32(); left > 0; left--) {
                blocks.add(new Block(in.readUInt64(), in.readUInt64(), readReplicas()));
            }
            return new FileDescriptor(new String(name, UTF_8), length, time, version, blocks);
        }

        private void readName() throws IOException {
            int start = in.readUInt32();
            int end = in.readUInt32();
            byte[] middle = in.readByteArray();
            byte[] next = Arrays.copyOf(name, start + middle.length + end);
            System.arraycopy(middle, 0, next, start, middle.length);
            System.arraycopy(name, name.length - end, next, start + middle.length, end);
            name = next;
        }

        private List<Replica> readReplicas() throws IOException {
            List<Replica> ofBlock = new ArrayList<>();
            for (int left = in.readUInt32(); left > 0; left--) {
                int index = in.readUInt32();
                if (index == replicas.size()) {
                    replicas.add(new Replica(in.readString(), in.readString(), in.readBool()));
                }
                ofBlock.add(replicas.get(index));
            }
            return ofBlock;
        }
    }
}
