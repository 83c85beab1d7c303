package io.nyala.shell.client;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hive.service.rpc.thrift.TCLIService;
import org.apache.hive.service.rpc.thrift.TStatus;
import org.apache.thrift.TApplicationException;
import org.apache.thrift.TException;
import org.apache.thrift.TSerializable;
import org.apache.thrift.protocol.TField;
import org.apache.thrift.protocol.TMap;
import org.apache.thrift.protocol.TMessage;
import org.apache.thrift.protocol.TMessageType;
import org.apache.thrift.protocol.TProtocol;
import org.apache.thrift.protocol.TProtocolException;
import org.apache.thrift.protocol.TProtocolUtil;
import org.apache.thrift.protocol.TType;
import org.jspecify.annotations.Nullable;

/**
 * One of the calls that Impala adds to HiveServer2, for which no library has classes. Each request is handles and
 * numbers, and each reply is a status and further fields.
 *
 * @param request its fields, which are numbered from 1
 */
record ImpalaCall(String method, List<Object> request) implements Connection.Call<ImpalaCall.Reply> {
    private static final short RESULT_FIELD = 0;
    private static final short FIRST_FIELD = 1;

    /** Strings, longs and structs by their numbers. A map of counts stands as their sum. */
    record Fields(Map<Integer, Object> values) {
        <T> Optional<T> get(int number, Class<T> type) {
            return Optional.ofNullable(values.get(number))
                    .filter(type::isInstance)
                    .map(type::cast);
        }
    }

    record Reply(TStatus status, Fields fields) {}

    @Override
    public Reply invoke(TCLIService.Client service) throws TException {
        send(service.getOutputProtocol());
        TProtocol in = service.getInputProtocol();
        if (in.readMessageBegin().type == TMessageType.EXCEPTION) {
            throw TApplicationException.readFrom(in);
        }
        if (in.readFieldBegin().id != RESULT_FIELD) {
            throw new TProtocolException(method + " has no result");
        }
        TStatus status = new TStatus();
        Fields fields = readStruct(in, status);
        status.validate();
        readStruct(in, null);
        return new Reply(status, fields);
    }

    /** The binary protocol marks only the beginnings of fields and the ends of structs. */
    private void send(TProtocol out) throws TException {
        out.writeMessageBegin(new TMessage(method, TMessageType.CALL, 0));
        out.writeFieldBegin(new TField("", TType.STRUCT, FIRST_FIELD));
        short number = FIRST_FIELD;
        for (Object field : request) {
            out.writeFieldBegin(new TField("", field instanceof TSerializable ? TType.STRUCT : TType.I32, number++));
            if (field instanceof TSerializable handle) {
                handle.write(out);
            } else {
                out.writeI32((Integer) field);
            }
        }
        out.writeFieldStop();
        out.writeFieldStop();
        out.getTransport().flush();
    }

    /** @param status takes the first field, if the struct is a reply */
    private static Fields readStruct(TProtocol in, @Nullable TStatus status) throws TException {
        Map<Integer, Object> values = new HashMap<>();
        for (TField field = in.readFieldBegin(); field.type != TType.STOP; field = in.readFieldBegin()) {
            int number = field.id;
            if (status != null && number == FIRST_FIELD) {
                status.read(in);
                continue;
            }
            switch (field.type) {
                case TType.STRING -> values.put(number, in.readString());
                case TType.I64 -> values.put(number, in.readI64());
                case TType.STRUCT -> values.put(number, readStruct(in, null));
                case TType.MAP -> values.put(number, readSum(in));
                default -> TProtocolUtil.skip(in, field.type);
            }
        }
        return new Fields(values);
    }

    private static long readSum(TProtocol in) throws TException {
        TMap map = in.readMapBegin();
        long sum = 0;
        for (int i = 0; i < map.size; i++) {
            TProtocolUtil.skip(in, map.keyType);
            if (map.valueType == TType.I64) {
                sum += in.readI64();
            } else {
                TProtocolUtil.skip(in, map.valueType);
            }
        }
        return sum;
    }
}
