package io.nyala.server.flight;

import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.server.client.ClientSession;
import io.nyala.server.session.Option;
import io.nyala.server.session.Options;
import io.nyala.server.session.Session;
import java.util.Locale;
import java.util.Optional;
import org.apache.arrow.flight.impl.Flight;
import org.apache.arrow.flight.impl.Flight.SessionOptionValue;
import org.apache.arrow.flight.impl.Flight.SetSessionOptionsResult;
import org.apache.arrow.flight.impl.Flight.SetSessionOptionsResult.ErrorValue;

/** Query options and the current database, as Flight's session options. */
final class SessionOptions {
    private static final String SCHEMA = "schema";
    private static final String CATALOG = "catalog";

    private SessionOptions() {}

    static Flight.GetSessionOptionsResult of(Session session) {
        Flight.GetSessionOptionsResult.Builder result = Flight.GetSessionOptionsResult.newBuilder();
        for (Option<?> option : Options.all()) {
            result.putSessionOptions(
                    option.name(), valueOf(session.options().get(option).toString()));
        }
        return result.putSessionOptions(SCHEMA, valueOf(session.database()))
                .putSessionOptions(CATALOG, valueOf(""))
                .build();
    }

    static SetSessionOptionsResult set(Flight.SetSessionOptionsRequest request, ClientSession session) {
        SetSessionOptionsResult.Builder result = SetSessionOptionsResult.newBuilder();
        request.getSessionOptionsMap()
                .forEach((name, value) -> set(name, value, session)
                        .ifPresent(error -> result.putErrors(
                                name,
                                SetSessionOptionsResult.Error.newBuilder()
                                        .setValue(error)
                                        .build())));
        return result.build();
    }

    private static Optional<ErrorValue> set(String name, SessionOptionValue value, ClientSession session) {
        String text = textOf(value);
        try {
            if (name.equals(CATALOG)) {
                return text.isEmpty() ? Optional.empty() : Optional.of(ErrorValue.INVALID_VALUE);
            } else if (name.equals(SCHEMA)) {
                session.use(text.isEmpty() ? Session.DEFAULT_DATABASE : text.toLowerCase(Locale.ROOT));
            } else if (Options.find(name).isPresent()) {
                session.state().set(name, text);
            } else {
                return Optional.of(ErrorValue.INVALID_NAME);
            }
            return Optional.empty();
        } catch (NyalaException e) {
            return Optional.of(e.code().kind() == ErrorCode.Kind.USER ? ErrorValue.INVALID_VALUE : ErrorValue.ERROR);
        }
    }

    private static String textOf(SessionOptionValue value) {
        return switch (value.getOptionValueCase()) {
            case STRING_VALUE -> value.getStringValue();
            case BOOL_VALUE -> String.valueOf(value.getBoolValue());
            case INT64_VALUE -> String.valueOf(value.getInt64Value());
            case DOUBLE_VALUE -> String.valueOf(value.getDoubleValue());
            case STRING_LIST_VALUE ->
                String.join(",", value.getStringListValue().getValuesList());
            case OPTIONVALUE_NOT_SET -> "";
        };
    }

    private static SessionOptionValue valueOf(String text) {
        return SessionOptionValue.newBuilder().setStringValue(text).build();
    }
}
