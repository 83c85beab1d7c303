package io.nyala.exec.user;

import io.nyala.metadata.function.UserCode;
import io.nyala.proto.PlanProto;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The users' functions of the fragments that run in this process. They are loaded before a fragment starts, since that
 * blocks, and its expressions find them here by their ids, on whichever thread those are compiled.
 */
public final class RunningFunctions implements AutoCloseable {
    private static final Map<String, Shared> BY_ID = new ConcurrentHashMap<>();

    private record Shared(LoadedFunction function, int fragments) {}

    private final List<String> ids = new ArrayList<>();

    private RunningFunctions() {}

    /** Loads the functions of one fragment, which closes the result when it has ended. Blocks. */
    public static RunningFunctions load(List<PlanProto.UserCode> codes, UserLibraries libraries) {
        RunningFunctions running = new RunningFunctions();
        try {
            codes.forEach(code -> running.add(code.getId(), libraries.load(UserCode.fromProto(code))));
            return running;
        } catch (RuntimeException | Error e) {
            running.close();
            throw e;
        }
    }

    public static LoadedFunction find(String id) {
        return Objects.requireNonNull(BY_ID.get(id), "no fragment has loaded the function")
                .function();
    }

    private void add(String id, LoadedFunction function) {
        Shared shared = BY_ID.merge(
                id, new Shared(function, 1), (first, _) -> new Shared(first.function(), first.fragments() + 1));
        ids.add(id);
        if (shared.fragments() > 1) {
            function.close();
        }
    }

    @Override
    public void close() {
        for (String id : ids) {
            LoadedFunction function = find(id);
            Shared left = BY_ID.computeIfPresent(
                    id, (_, shared) -> shared.fragments() == 1 ? null : new Shared(function, shared.fragments() - 1));
            if (left == null) {
                function.close();
            }
        }
    }
}
