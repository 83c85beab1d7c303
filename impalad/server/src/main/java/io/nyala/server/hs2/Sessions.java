package io.nyala.server.hs2;

import static java.util.Objects.requireNonNull;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.server.session.Options;
import io.nyala.server.session.QueryOptions;
import io.nyala.server.session.Session;
import io.nyala.server.statement.Execution;
import io.nyala.server.statement.Statements;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.hive.service.rpc.thrift.TOperationHandle;
import org.apache.hive.service.rpc.thrift.TSessionHandle;

/** The open sessions and their operations. A handle is good on any connection, so that a second one can cancel. */
public final class Sessions implements AutoCloseable {
    private static final String DATABASE_KEY = "use:database";
    private static final String OPTION_PREFIX = "set:hiveconf:";

    private static final long SWEEP_INTERVAL_MS = 250;

    /** How long clients may be silent, in seconds. 0 is for ever. */
    public record IdleLimits(int session, int statement) {}

    private record OpenSession(Session session, Set<Handle> operations, Activity activity, AtomicBoolean expired) {}

    private record OpenOperation(Operation operation, OpenSession owner, Activity activity) {}

    private final Statements statements;
    private final QueryOptions defaults;
    private final IdleLimits idleLimits;
    private final ScheduledExecutorService sweeper = Executors.newSingleThreadScheduledExecutor(
            Thread.ofPlatform().name("idle-clients").daemon().factory());
    private final Map<Handle, OpenSession> sessions = new HashMap<>();
    private final Map<Handle, OpenOperation> operations = new HashMap<>();

    public Sessions(Statements statements, QueryOptions defaults, IdleLimits idleLimits, MeterRegistry metrics) {
        this.idleLimits = idleLimits;
        this.statements = statements;
        this.defaults = QueryOptions.DEFAULTS.withDefaults(defaults);
        Gauge.builder("hs2.sessions.open", sessions::size).register(metrics);
        Gauge.builder("hs2.operations.open", operations::size).register(metrics);
        var _ = sweeper.scheduleWithFixedDelay(
                this::endWhatIsIdle, SWEEP_INTERVAL_MS, SWEEP_INTERVAL_MS, TimeUnit.MILLISECONDS);
    }

    Handle open(String user, Map<String, String> configuration) {
        Session session = new Session(user, Session.DEFAULT_DATABASE, configure(defaults, configuration));
        String database = configuration.getOrDefault(DATABASE_KEY, "").toLowerCase(Locale.ROOT);
        // Drivers name the default database unasked, and must be able to connect while the metastore is away.
        if (!database.isEmpty() && !database.equals(Session.DEFAULT_DATABASE)) {
            statements.use(database, session);
        }
        Handle handle = Handle.random();
        synchronized (this) {
            sessions.put(handle, new OpenSession(session, new HashSet<>(), new Activity(), new AtomicBoolean()));
        }
        return handle;
    }

    /** Applies the query options among a client's settings. Drivers add Hive's own, whose names have dots or colons. */
    static QueryOptions configure(QueryOptions base, Map<String, String> configuration) {
        QueryOptions options = base;
        for (Map.Entry<String, String> setting : configuration.entrySet()) {
            String key = setting.getKey();
            String name = key.startsWith(OPTION_PREFIX) ? key.substring(OPTION_PREFIX.length()) : key;
            if (!name.contains(".") && !name.contains(":")) {
                options = options.with(name, setting.getValue());
            }
        }
        return options;
    }

    synchronized Session session(TSessionHandle handle) {
        return find(handle).session();
    }

    synchronized Operation operation(TOperationHandle handle) {
        OpenOperation open = Handle.of(requireNonNull(handle.getOperationId()))
                .map(operations::get)
                .orElseThrow(() -> unknown("operation"));
        open.activity().note();
        open.owner().activity().note();
        return open.operation();
    }

    /** Takes charge of an operation, and ends it if its session has been closed meanwhile. */
    Handle add(TSessionHandle session, Operation operation) {
        Handle handle = Handle.random();
        try {
            synchronized (this) {
                OpenSession owner = find(session);
                owner.operations().add(handle);
                operations.put(handle, new OpenOperation(operation, owner, new Activity()));
            }
        } catch (NyalaException e) {
            operation.execution().close();
            throw e;
        }
        return handle;
    }

    /** Does nothing if the operation is closed already; likewise for a session. */
    void closeOperation(Handle handle) {
        OpenOperation open;
        synchronized (this) {
            open = operations.remove(handle);
            if (open == null) {
                return;
            }
            open.owner().operations().remove(handle);
        }
        open.operation().execution().close();
    }

    void closeSession(Handle handle) {
        List<Handle> orphans = new ArrayList<>();
        synchronized (this) {
            OpenSession open = sessions.remove(handle);
            if (open != null) {
                orphans.addAll(open.operations());
            }
        }
        orphans.forEach(this::closeOperation);
    }

    private OpenSession find(TSessionHandle handle) {
        OpenSession open = Handle.of(requireNonNull(handle.getSessionId()))
                .map(sessions::get)
                .orElseThrow(() -> unknown("session"));
        if (open.expired().get()) {
            throw idle("session", limitOf(open));
        }
        open.activity().note();
        return open;
    }

    /** Their handles stay until they are closed, so that the client learns why. */
    private void endWhatIsIdle() {
        List<OpenOperation> open;
        synchronized (this) {
            sessions.values().stream()
                    .filter(session -> session.activity().isIdleFor(limitOf(session)))
                    .forEach(session -> session.expired().set(true));
            open = List.copyOf(operations.values());
        }
        for (OpenOperation one : open) {
            Execution execution = one.operation().execution();
            int own = execution.options().get(Options.QUERY_TIMEOUT_S);
            int limit = own > 0 && (idleLimits.statement() == 0 || own < idleLimits.statement())
                    ? own
                    : idleLimits.statement();
            if (execution.isActive() && one.owner().expired().get()) {
                execution.stop(idle("session", limitOf(one.owner())));
            } else if (execution.isActive() && one.activity().isIdleFor(limit)) {
                execution.stop(idle("statement", limit));
            }
        }
    }

    private int limitOf(OpenSession open) {
        int own = open.session().options().get(Options.IDLE_SESSION_TIMEOUT);
        return own >= 0 ? own : idleLimits.session();
    }

    private static NyalaException idle(String subject, int seconds) {
        return new NyalaException(
                ErrorCode.IDLE_TIMEOUT,
                "the %s was ended after its client had been silent for over %d s".formatted(subject, seconds));
    }

    @Override
    public void close() {
        sweeper.shutdownNow();
    }

    private static NyalaException unknown(String subject) {
        return new NyalaException(
                ErrorCode.INVALID_HANDLE, "the " + subject + " is closed, or is not of this coordinator");
    }
}
