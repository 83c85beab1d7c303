package io.nyala.server.hs2;

import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import org.apache.hive.service.rpc.thrift.TOperationHandle;
import org.apache.hive.service.rpc.thrift.TSessionHandle;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TField;
import org.apache.thrift.protocol.TProtocol;
import org.apache.thrift.protocol.TProtocolUtil;
import org.apache.thrift.protocol.TType;
import org.jspecify.annotations.Nullable;

/** The argument of any of Impala's calls. They are alike enough: one or two handles, and perhaps a format. */
final class ImpalaRequest {
    private static final short ARGUMENT = 1;
    private static final short OPERATION = 1;
    private static final short FORMAT = 3;

    private @Nullable TOperationHandle operation;
    private @Nullable TSessionHandle session;
    private int format;

    private interface FieldReader {
        /** False for a field that is to be skipped. */
        boolean read(TField field) throws TException;
    }

    private ImpalaRequest() {}

    /** @param startsWithSession otherwise the operation's handle is the first field, and the session's the second */
    static ImpalaRequest read(TProtocol in, boolean startsWithSession) throws TException {
        ImpalaRequest request = new ImpalaRequest();
        readStruct(in, argument -> {
            if (argument.id != ARGUMENT || argument.type != TType.STRUCT) {
                return false;
            }
            readStruct(in, field -> request.readField(in, field, startsWithSession ? 1 : 2));
            return true;
        });
        return request;
    }

    private boolean readField(TProtocol in, TField field, int sessionId) throws TException {
        if (field.type == TType.STRUCT && field.id == sessionId) {
            session = new TSessionHandle();
            session.read(in);
        } else if (field.type == TType.STRUCT && field.id == OPERATION) {
            operation = new TOperationHandle();
            operation.read(in);
        } else if (field.type == TType.I32 && field.id == FORMAT) {
            format = in.readI32();
        } else {
            return false;
        }
        return true;
    }

    private static void readStruct(TProtocol in, FieldReader reader) throws TException {
        in.readStructBegin();
        for (TField field = in.readFieldBegin(); field.type != TType.STOP; field = in.readFieldBegin()) {
            if (!reader.read(field)) {
                TProtocolUtil.skip(in, field.type);
            }
            in.readFieldEnd();
        }
        in.readStructEnd();
    }

    TOperationHandle operation() {
        return required(operation, "an operation");
    }

    TSessionHandle session() {
        return required(session, "a session");
    }

    /** Of a profile. */
    int format() {
        return format;
    }

    private static <T> T required(@Nullable T handle, String subject) {
        if (handle == null) {
            throw new NyalaException(ErrorCode.INVALID_HANDLE, "the request must name " + subject);
        }
        return handle;
    }
}
