package io.nyala.server.profile;

import io.nyala.server.session.Option;
import io.nyala.server.session.Options;
import io.nyala.server.session.QueryOptions;
import java.time.Instant;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Who asked for what.
 *
 * @param connectedUser the same as {@code user}, unless a proxy acts for that
 * @param address the client's
 * @param sql without secrets, and cut if it is very long
 */
public record Submission(
        String id,
        String user,
        String connectedUser,
        String address,
        String session,
        String database,
        String sql,
        QueryOptions options,
        Instant start) {
    /** Those that differ from their defaults, by name. */
    public SortedMap<String, String> changedOptions() {
        SortedMap<String, String> changed = new TreeMap<>();
        for (Option<?> option : Options.all()) {
            if (!options.get(option).equals(option.defaultValue())) {
                changed.put(option.name(), options.get(option).toString());
            }
        }
        return changed;
    }

    public Optional<String> impersonator() {
        return connectedUser.equals(user) ? Optional.empty() : Optional.of(connectedUser);
    }
}
