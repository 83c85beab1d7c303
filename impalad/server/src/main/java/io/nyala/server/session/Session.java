package io.nyala.server.session;

import io.nyala.daemon.security.Identity;
import java.util.UUID;

/** The state that a client's statements read and change. Any thread may call it. */
public final class Session {
    public static final String DEFAULT_DATABASE = "default";

    private final UUID id = UUID.randomUUID();
    private final Identity identity;
    private final QueryOptions initialOptions;
    private String database;
    private QueryOptions options;

    /** UNSET goes back to the options that are given here. */
    public Session(Identity identity, String database, QueryOptions options) {
        this.identity = identity;
        this.database = database;
        this.initialOptions = options;
        this.options = options;
    }

    public UUID id() {
        return id;
    }

    public Identity identity() {
        return identity;
    }

    /** The effective one, whose privileges count. */
    public String user() {
        return identity.user();
    }

    public synchronized String database() {
        return database;
    }

    public synchronized QueryOptions options() {
        return options;
    }

    public synchronized void use(String otherDatabase) {
        database = otherDatabase;
    }

    /** As in Impala, an empty value unsets the option. */
    public synchronized void set(String name, String value) {
        options = value.isEmpty() ? options.withValueOf(name, initialOptions) : options.with(name, value);
    }

    public synchronized void unsetAll() {
        options = initialOptions;
    }
}
