package io.nyala.shell.editor;

import io.nyala.shell.client.Catalog;
import io.nyala.shell.client.ClientException;
import io.nyala.shell.client.Session;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Asks the server when Tab needs a list. One that is slow to come does not hold up the keys, and serves the next Tab. */
public final class ServerNames implements Names {
    private static final Duration PATIENCE = Duration.ofSeconds(2);
    private static final String BUILT_IN = "_impala_builtins";

    @FunctionalInterface
    private interface Question {
        List<String> ask(Catalog catalog) throws ClientException;
    }

    private final Supplier<Optional<Session>> session;
    private final Supplier<String> database;
    private final Map<List<String>, Future<List<String>>> answers = new HashMap<>();
    private boolean isSlow;

    public ServerNames(Supplier<Optional<Session>> session, Supplier<String> database) {
        this.session = session;
        this.database = database;
    }

    /** Any statement may have changed them. */
    public void forget() {
        answers.clear();
        isSlow = false;
    }

    @Override
    public String currentDatabase() {
        return database.get();
    }

    @Override
    public List<String> databases() {
        return answer(List.of("databases"), Catalog::databases);
    }

    @Override
    public List<String> tables(String database) {
        return answer(List.of("tables", database), catalog -> catalog.tables(database));
    }

    @Override
    public List<String> columns(String database, String table) {
        return answer(List.of("columns", database, table), catalog -> catalog.columns(database, table));
    }

    @Override
    public List<String> functions() {
        return Stream.of(BUILT_IN, currentDatabase())
                .flatMap(name -> answer(List.of("functions", name), catalog -> catalog.functions(name)).stream())
                .toList();
    }

    @Override
    public List<String> queryOptions() {
        return answer(List.of("options"), Catalog::queryOptions);
    }

    private List<String> answer(List<String> key, Question question) {
        Optional<Session> present = session.get();
        if (present.isEmpty()) {
            return List.of();
        }
        Future<List<String>> answer = answers.computeIfAbsent(key, _ -> {
            FutureTask<List<String>> task = new FutureTask<>(() -> {
                try (Catalog catalog = present.get().catalog()) {
                    return question.ask(catalog);
                }
            });
            Thread.ofPlatform().name("completion").daemon().start(task);
            return task;
        });
        try {
            return answer.get(isSlow ? 0 : PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
        } catch (TimeoutException _) {
            isSlow = true;
        } catch (ExecutionException | InterruptedException _) {
            // The one is for a statement to report, and the other is Ctrl-C.
        }
        return List.of();
    }
}
