package io.nyala.server.statement;

import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The statements of a coordinator that their clients have not closed. Any thread may call it. */
public final class OpenStatements {
    private final Map<String, Execution> byId = new HashMap<>();
    private boolean refusesNew;

    /** Throws if the daemon is shutting down, unless the statement is one that an operator needs just then. */
    synchronized void add(Execution execution, boolean isControl) {
        if (refusesNew && !isControl) {
            throw new NyalaException(
                    ErrorCode.SHUTTING_DOWN, "this coordinator is shutting down, and takes no new statements");
        }
        byId.put(execution.id(), execution);
    }

    synchronized void remove(String id) {
        byId.remove(id);
    }

    public synchronized void refuseNew() {
        refusesNew = true;
    }

    public synchronized List<Execution> active() {
        return byId.values().stream().filter(Execution::isActive).toList();
    }

    public synchronized Optional<Execution> find(String id) {
        return Optional.ofNullable(byId.get(id));
    }
}
