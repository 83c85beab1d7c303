package io.nyala.server.hs2;

import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import org.apache.thrift.TException;
import org.apache.thrift.TSerializable;
import org.apache.thrift.protocol.TField;
import org.apache.thrift.protocol.TList;
import org.apache.thrift.protocol.TMap;
import org.apache.thrift.protocol.TProtocol;
import org.apache.thrift.protocol.TSet;
import org.apache.thrift.protocol.TStruct;
import org.apache.thrift.protocol.TType;

/** A Thrift struct on its way out, for the messages that are Impala's own and so have no classes in Hive's library. */
final class Struct {
    private static final TStruct NAMELESS = new TStruct("");

    private interface Writer {
        void write(TProtocol out) throws TException;
    }

    private record Typed(byte type, Writer writer) {}

    private final SortedMap<Integer, Typed> fields = new TreeMap<>();

    Struct bool(int id, boolean value) {
        return put(id, TType.BOOL, out -> out.writeBool(value));
    }

    Struct i32(int id, int value) {
        return put(id, TType.I32, out -> out.writeI32(value));
    }

    Struct i64(int id, long value) {
        return put(id, TType.I64, out -> out.writeI64(value));
    }

    Struct string(int id, String value) {
        return put(id, TType.STRING, out -> out.writeString(value));
    }

    Struct binary(int id, ByteBuffer value) {
        return put(id, TType.STRING, out -> out.writeBinary(value));
    }

    Struct struct(int id, Struct value) {
        return put(id, TType.STRUCT, value::write);
    }

    Struct struct(int id, TSerializable value) {
        return put(id, TType.STRUCT, value::write);
    }

    Struct structs(int id, List<Struct> values) {
        return put(id, TType.LIST, out -> {
            out.writeListBegin(new TList(TType.STRUCT, values.size()));
            for (Struct value : values) {
                value.write(out);
            }
            out.writeListEnd();
        });
    }

    Struct strings(int id, Collection<String> values) {
        return put(id, TType.LIST, out -> {
            out.writeListBegin(new TList(TType.STRING, values.size()));
            for (String value : values) {
                out.writeString(value);
            }
            out.writeListEnd();
        });
    }

    Struct longs(int id, List<Long> values) {
        return put(id, TType.LIST, out -> {
            out.writeListBegin(new TList(TType.I64, values.size()));
            for (long value : values) {
                out.writeI64(value);
            }
            out.writeListEnd();
        });
    }

    Struct stringsByName(int id, Map<String, String> values) {
        return map(id, TType.STRING, values, value -> out -> out.writeString(value));
    }

    Struct longsByName(int id, Map<String, Long> values) {
        return map(id, TType.I64, values, value -> out -> out.writeI64(value));
    }

    Struct setsByName(int id, Map<String, Set<String>> values) {
        return map(id, TType.SET, values, set -> out -> {
            out.writeSetBegin(new TSet(TType.STRING, set.size()));
            for (String value : set) {
                out.writeString(value);
            }
            out.writeSetEnd();
        });
    }

    private <V> Struct map(int id, byte valueType, Map<String, V> values, Function<V, Writer> writerOf) {
        return put(id, TType.MAP, out -> {
            out.writeMapBegin(new TMap(TType.STRING, valueType, values.size()));
            for (Map.Entry<String, V> entry : values.entrySet()) {
                out.writeString(entry.getKey());
                writerOf.apply(entry.getValue()).write(out);
            }
            out.writeMapEnd();
        });
    }

    private Struct put(int id, byte type, Writer writer) {
        fields.put(id, new Typed(type, writer));
        return this;
    }

    void write(TProtocol out) throws TException {
        out.writeStructBegin(NAMELESS);
        for (Map.Entry<Integer, Typed> field : fields.entrySet()) {
            out.writeFieldBegin(
                    new TField("", field.getValue().type(), field.getKey().shortValue()));
            field.getValue().writer().write(out);
            out.writeFieldEnd();
        }
        out.writeFieldStop();
        out.writeStructEnd();
    }
}
