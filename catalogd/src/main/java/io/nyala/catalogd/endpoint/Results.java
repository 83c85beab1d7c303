package io.nyala.catalogd.endpoint;

import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import java.lang.reflect.Field;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.hive.metastore.api.AlreadyExistsException;
import org.apache.hadoop.hive.metastore.api.InvalidObjectException;
import org.apache.hadoop.hive.metastore.api.InvalidOperationException;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.apache.hadoop.hive.metastore.api.NoSuchObjectException;
import org.apache.hadoop.hive.metastore.api.UnknownDBException;
import org.apache.hadoop.hive.metastore.api.UnknownTableException;
import org.apache.thrift.TApplicationException;
import org.apache.thrift.TBase;
import org.apache.thrift.TException;
import org.apache.thrift.TFieldIdEnum;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes the results of one call: a struct with a field for the value, and one for each exception that it declares. */
record Results(Class<?> type) {
    private static final Logger log = LoggerFactory.getLogger(Results.class);

    /** @param arguments of any call of the same service */
    static Results of(Class<?> arguments, String call) {
        String name = arguments.getEnclosingClass().getName() + "$" + call + "_result";
        try {
            return new Results(Class.forName(name, /* initialize= */ false, arguments.getClassLoader()));
        } catch (ClassNotFoundException e) {
            throw new IllegalArgumentException("the metastore has no call " + call, e);
        }
    }

    static <T> T instanceOf(Class<T> struct) {
        try {
            return struct.getConstructor().newInstance();
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("cannot make a " + struct, e);
        }
    }

    Reply empty() {
        return Reply.of(((TBase<?, ?>) instanceOf(type))::write);
    }

    Reply returning(Object value) {
        return with("success", value);
    }

    Reply failing(Throwable failure) {
        if (failure instanceof TException refusal) {
            return firstDeclared(List.of(refusal), String.valueOf(refusal.getMessage()));
        }
        NyalaException known = NyalaException.from(failure);
        if (known.code() == ErrorCode.CATALOG_UNREACHABLE) {
            return Reply.standingBy();
        } else if (known.code() == ErrorCode.INTERNAL_ERROR) {
            log.error("A call of a metastore client has failed", failure);
        }
        return firstDeclared(meanings(known), known.detail());
    }

    /** What a metastore would throw, which depends on the call. */
    private static List<TException> meanings(NyalaException failure) {
        String detail = failure.detail();
        return switch (failure.code()) {
            case UNKNOWN_DATABASE, UNKNOWN_TABLE ->
                List.of(
                        failure.code() == ErrorCode.UNKNOWN_TABLE
                                ? new UnknownTableException(detail)
                                : new UnknownDBException(detail),
                        new NoSuchObjectException(detail),
                        new InvalidObjectException(detail),
                        new InvalidOperationException(detail));
            case ALREADY_EXISTS -> List.of(new AlreadyExistsException(detail), new InvalidOperationException(detail));
            case INVALID_QUERY, DATABASE_NOT_EMPTY ->
                List.of(new InvalidObjectException(detail), new InvalidOperationException(detail));
            // The metastore behind has refused.
            case METASTORE_ERROR -> failure.getCause() instanceof TException own ? List.of(own) : List.of();
            default -> List.of();
        };
    }

    private Reply firstDeclared(List<TException> candidates, String message) {
        for (TException candidate : Stream.concat(candidates.stream(), Stream.of(new MetaException(message)))
                .toList()) {
            for (Field field : type.getDeclaredFields()) {
                if (field.getType() == candidate.getClass()) {
                    return with(field.getName(), candidate);
                }
            }
        }
        return Reply.refusal(TApplicationException.INTERNAL_ERROR, message);
    }

    private Reply with(String field, Object value) {
        TBase<?, ?> result = (TBase<?, ?>) instanceOf(type);
        set(result, field, value);
        return Reply.of(result::write);
    }

    private static <F extends TFieldIdEnum> void set(TBase<?, F> struct, String name, Object value) {
        for (int id = 0; id <= Byte.MAX_VALUE; id++) {
            F field = struct.fieldForId(id);
            if (field != null && field.getFieldName().equals(name)) {
                struct.setFieldValue(field, value);
                return;
            }
        }
        throw new IllegalArgumentException(struct.getClass() + " has no field " + name);
    }
}
