package io.nyala.catalogd.endpoint;

import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import java.util.Optional;
import org.apache.hadoop.hive.metastore.api.EnvironmentContext;
import org.jspecify.annotations.Nullable;

/** What the calls' arguments have in common. */
final class Requests {
    private Requests() {}

    /** The one argument that holds all the others. */
    static <T> T request(@Nullable T argument) {
        return required(argument, "its argument");
    }

    static <T> T required(@Nullable T value, String what) {
        if (value == null) {
            throw new NyalaException(ErrorCode.INVALID_VALUE, "the request lacks " + what);
        }
        return value;
    }

    static Optional<String> setting(@Nullable EnvironmentContext context, String key) {
        return Optional.ofNullable(context)
                .map(EnvironmentContext::getProperties)
                .map(settings -> settings.get(key));
    }

    static boolean isOn(@Nullable EnvironmentContext context, String key) {
        return setting(context, key).filter(Boolean::parseBoolean).isPresent();
    }

    /** Whether deleted files bypass the trash. */
    static boolean purges(@Nullable EnvironmentContext context) {
        return isOn(context, "ifPurge");
    }
}
