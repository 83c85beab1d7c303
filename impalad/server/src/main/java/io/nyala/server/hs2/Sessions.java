package io.nyala.server.hs2;

import static java.util.Objects.requireNonNull;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.server.session.QueryOptions;
import io.nyala.server.session.Session;
import io.nyala.server.statement.Statements;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.hive.service.rpc.thrift.TOperationHandle;
import org.apache.hive.service.rpc.thrift.TSessionHandle;

/** The open sessions and their operations. A handle is good on any connection, so that a second one can cancel. */
public final class Sessions {
    private static final String DATABASE_KEY = "use:database";
    private static final String OPTION_PREFIX = "set:hiveconf:";

    private record OpenSession(Session session, Set<Handle> operations) {}

    private record OpenOperation(Operation operation, OpenSession owner) {}

    private final Statements statements;
    private final QueryOptions defaults;
    private final Map<Handle, OpenSession> sessions = new HashMap<>();
    private final Map<Handle, OpenOperation> operations = new HashMap<>();

    public Sessions(Statements statements, QueryOptions defaults, MeterRegistry metrics) {
        this.statements = statements;
        this.defaults = defaults;
        Gauge.builder("hs2.sessions.open", sessions::size).register(metrics);
        Gauge.builder("hs2.operations.open", operations::size).register(metrics);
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
            sessions.put(handle, new OpenSession(session, new HashSet<>()));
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
        return Handle.of(requireNonNull(handle.getOperationId()))
                .map(operations::get)
                .orElseThrow(() -> unknown("operation"))
                .operation();
    }

    /** Takes charge of an operation, and ends it if its session has been closed meanwhile. */
    Handle add(TSessionHandle session, Operation operation) {
        Handle handle = Handle.random();
        try {
            synchronized (this) {
                OpenSession owner = find(session);
                owner.operations().add(handle);
                operations.put(handle, new OpenOperation(operation, owner));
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
        return Handle.of(requireNonNull(handle.getSessionId()))
                .map(sessions::get)
                .orElseThrow(() -> unknown("session"));
    }

    private static NyalaException unknown(String subject) {
        return new NyalaException(
                ErrorCode.INVALID_HANDLE, "the " + subject + " is closed, or is not of this coordinator");
    }
}
