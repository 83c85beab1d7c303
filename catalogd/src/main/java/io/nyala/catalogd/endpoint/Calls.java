package io.nyala.catalogd.endpoint;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.thrift.TBase;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TField;
import org.apache.thrift.protocol.TProtocol;
import org.apache.thrift.protocol.TProtocolUtil;
import org.apache.thrift.protocol.TStruct;
import org.apache.thrift.protocol.TType;

/** The calls that are served, by name. Each is known by the class that Thrift generated for its arguments. */
final class Calls {
    private static final String ARGUMENTS = "_args";
    private static final short SUCCESS_FIELD = 0;

    interface Query<A, R> {
        R answer(A arguments) throws TException;
    }

    interface Command<A> {
        void run(A arguments) throws TException;
    }

    /** A request that has been read. Its failures are replies too. */
    interface Work {
        Reply run();
    }

    private interface Call {
        Work read(TProtocol protocol) throws TException;
    }

    private final Map<String, Call> byName = new HashMap<>();

    /** @param alike calls that have the same answer, and the same arguments but for fewer or more at the end */
    <A extends TBase<?, ?>> void answer(Class<A> arguments, Query<A, ?> query, String... alike) {
        for (String name : names(arguments, alike)) {
            Results results = Results.of(arguments, name);
            add(name, arguments, results, given -> results.returning(query.answer(given)));
        }
    }

    /** Likewise for calls that return nothing. */
    <A extends TBase<?, ?>> void perform(Class<A> arguments, Command<A> command, String... alike) {
        for (String name : names(arguments, alike)) {
            Results results = Results.of(arguments, name);
            add(name, arguments, results, given -> {
                command.run(given);
                return results.empty();
            });
        }
    }

    /**
     * A call that Hive has removed, so that it has no classes. It borrows those of others.
     *
     * @param failsLike a call that has the same exceptions
     * @param type the Thrift type of the value that {@code query} writes
     */
    <A extends TBase<?, ?>> void answerRemoved(
            String name, Class<A> arguments, String failsLike, byte type, Query<A, Reply.Body> query) {
        add(name, arguments, Results.of(arguments, failsLike), given -> {
            Reply.Body value = query.answer(given);
            return Reply.of(protocol -> {
                protocol.writeStructBegin(new TStruct(name));
                protocol.writeFieldBegin(new TField("success", type, SUCCESS_FIELD));
                value.writeTo(protocol);
                protocol.writeFieldEnd();
                protocol.writeFieldStop();
                protocol.writeStructEnd();
            });
        });
    }

    private <A extends TBase<?, ?>> void add(String name, Class<A> arguments, Results results, Query<A, Reply> query) {
        byName.put(name, protocol -> {
            A given = Results.instanceOf(arguments);
            given.read(protocol);
            return () -> {
                try {
                    return query.answer(given);
                } catch (TException | RuntimeException | StackOverflowError e) {
                    return results.failing(e);
                }
            };
        });
    }

    private static List<String> names(Class<?> arguments, String... alike) {
        return Stream.concat(Stream.of(arguments.getSimpleName().replace(ARGUMENTS, "")), Stream.of(alike))
                .toList();
    }

    /** Reads the arguments, even those of a call that is not served, so that the connection stays usable. */
    Work read(String name, TProtocol protocol) throws TException {
        Call call = byName.get(name);
        if (call != null) {
            return call.read(protocol);
        }
        TProtocolUtil.skip(protocol, TType.STRUCT);
        return () -> Reply.notServed(name);
    }
}
