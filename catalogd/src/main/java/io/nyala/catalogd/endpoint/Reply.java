package io.nyala.catalogd.endpoint;

import org.apache.thrift.TApplicationException;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TMessageType;
import org.apache.thrift.protocol.TProtocol;
import org.jspecify.annotations.Nullable;

/** What is sent for a request: the result that its call declares, or the exception that any call may end with. */
record Reply(byte messageType, Body body) {
    interface Body {
        void writeTo(TProtocol protocol) throws TException;
    }

    static Reply of(Body result) {
        return new Reply(TMessageType.REPLY, result);
    }

    static Reply refusal(int type, @Nullable String reason) {
        return new Reply(TMessageType.EXCEPTION, new TApplicationException(type, reason)::write);
    }

    /** Clients that have an older call to fall back on look for this type, or for the first words. */
    static Reply notServed(String call) {
        return refusal(
                TApplicationException.UNKNOWN_METHOD,
                "Invalid method name: '%s'. This call of the metastore's API is not served by Nyala's catalogd"
                        .formatted(call));
    }

    /** After this type, Hive's retrying client turns to another address. */
    static Reply standingBy() {
        return refusal(TApplicationException.INTERNAL_ERROR, "this catalogd is standing by. Ask the other of its pair");
    }
}
