package io.nyala.shell;

import io.nyala.shell.client.ClientException;
import io.nyala.shell.client.Credentials;
import io.nyala.shell.client.Route;
import io.nyala.shell.client.Session;
import io.nyala.shell.flag.Flag;
import io.nyala.shell.flag.Flags;
import io.nyala.shell.flag.Routes;
import io.nyala.shell.syntax.Sql;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The shell's session, and what it takes to make it anew: the coordinator, the database and the query options. A lost
 * session is replaced before a statement is sent, and never after, so no statement runs twice.
 */
final class Link implements AutoCloseable {
    private static final String DEFAULT_DATABASE = "default";

    private final Routes routes;
    private final Outputs outputs;
    private final boolean isAtPrompt;

    /** The SQL of each value, by the option's name in upper case. */
    private final Map<String, String> options = new LinkedHashMap<>();

    private Route route;
    private volatile String database;
    private volatile @Nullable Session session;
    private Session.@Nullable Server server;

    Link(Routes routes, Flags flags, Outputs outputs, boolean isAtPrompt) {
        this.routes = routes;
        this.outputs = outputs;
        this.isAtPrompt = isAtPrompt;
        route = routes.to(routes.first());
        database = flags.get(Flag.DATABASE)
                .filter(name -> !name.isEmpty())
                .map(Sql::unquoted)
                .orElse(DEFAULT_DATABASE);
        flags.forEachPair(Flag.QUERY_OPTION, (name, value) -> noteOption(name, Sql.literal(Sql.unquoted(value))));
    }

    /** If that fails the old session is gone all the same, so that nothing runs where the user no longer means it to. */
    void connect(String address) throws ClientException {
        if (!address.isEmpty()) {
            route = routes.to(routes.endpoint(address));
        }
        close();
        open();
    }

    /** A session that has just been seen to work. */
    Session session() throws ClientException {
        Session known = session;
        if (known != null) {
            try {
                server = known.ping();
                return known;
            } catch (ClientException e) {
                close();
                if (Thread.currentThread().isInterrupted()) {
                    throw e;
                }
            }
        }
        outputs.messages().say(server == null ? "Connecting..." : "Connection lost, reconnecting...");
        return open();
    }

    private Session open() throws ClientException {
        Session opened = logIn();
        session = opened;
        try {
            Session.Server answer = opened.ping();
            server = answer;
            outputs.note("Connected to " + route.endpoint() + "\nServer version: " + answer.version());
            restore(opened);
            return opened;
        } catch (ClientException e) {
            // A script would go on with the wrong database or options, and nobody would see it.
            if (!isAtPrompt || e.isConnectionLost()) {
                close();
            }
            throw e;
        }
    }

    /** Like impala-shell, it tries a ticket that happens to be there on a server that turns strangers away. */
    private Session logIn() throws ClientException {
        try {
            return Session.open(route);
        } catch (ClientException e) {
            if (e.isUnreachable()
                    || !(route.credentials() instanceof Credentials.Name)
                    || !routes.kerberos().hasTicket()) {
                throw e;
            }
            outputs.note(e.getMessage() + "\nTrying again with the Kerberos ticket");
            Session opened = Session.open(route.with(routes.kerberos()));
            route = route.with(routes.kerberos());
            return opened;
        }
    }

    /** At the prompt what is refused is forgotten, and the rest holds. */
    private void restore(Session opened) throws ClientException {
        List<ClientException> refusals = new ArrayList<>();
        for (Map.Entry<String, String> option : new LinkedHashMap<>(options).entrySet()) {
            String name = option.getKey();
            Optional<ClientException> refusal =
                    refusalOf(opened, "SET " + Sql.identifier(name) + "=" + option.getValue());
            if (refusal.isPresent()
                    && opened.execute("SET ALL").stream()
                            .noneMatch(row -> row.getFirst().equals(name))) {
                outputs.messages().warn("the server has no query option " + name + ", which is ignored");
                options.remove(name);
            } else if (refusal.isPresent()) {
                refusals.add(refusal.get());
                options.keySet().removeIf(other -> isAtPrompt && other.equals(name));
            }
        }
        if (!database.equals(DEFAULT_DATABASE)) {
            Optional<ClientException> refusal = refusalOf(opened, "USE " + Sql.identifier(database));
            refusal.ifPresent(refusals::add);
            database = isAtPrompt && refusal.isPresent() ? DEFAULT_DATABASE : database;
        }
        if (!refusals.isEmpty()) {
            throw refusals.getFirst();
        }
    }

    private static Optional<ClientException> refusalOf(Session session, String sql) throws ClientException {
        try {
            session.execute(sql);
            return Optional.empty();
        } catch (ClientException e) {
            if (e.isConnectionLost()) {
                throw e;
            }
            return Optional.of(e);
        }
    }

    void noteDatabase(String name) {
        database = name;
    }

    void noteOption(String name, String sql) {
        options.put(name.toUpperCase(Locale.ROOT), sql);
    }

    void forgetOption(String name) {
        options.remove(name.toUpperCase(Locale.ROOT));
    }

    void forgetOptions() {
        options.clear();
    }

    boolean hasSet(String option) {
        return options.containsKey(option);
    }

    String database() {
        return database;
    }

    /** The session as it is, without a check. */
    Optional<Session> present() {
        return Optional.ofNullable(session);
    }

    /** The coordinator that answered last. */
    Optional<Session.Server> server() {
        return Optional.ofNullable(server);
    }

    String prompt() {
        return session == null ? "[Not connected] > " : "[" + route.endpoint() + "] " + database + "> ";
    }

    @Override
    public void close() {
        Session closing = session;
        session = null;
        if (closing != null) {
            closing.close();
        }
    }
}
