package io.nyala.benchmark;

import io.nyala.benchmark.engine.Engine;
import io.nyala.testing.oracle.Answer;
import io.nyala.testing.tpch.TpchQuery;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.ObjDoubleConsumer;

/** Measures one engine in passes over the whole list of queries: one cold, the warm-ups, then the runs. */
final class Passes {
    private final String name;
    private final Engine engine;
    private final Map<TpchQuery, Answer> answers;
    private final Map<TpchQuery, Timing> timings = new LinkedHashMap<>();

    Passes(String name, Engine engine, Map<TpchQuery, Answer> answers) {
        this.name = name;
        this.engine = engine;
        this.answers = answers;
    }

    Measurement measure(BenchmarkOptions options) {
        try (Client client = new Client(engine, options.timeout())) {
            pass("cold pass", client, Timing::addCold);
            for (int i = 1; i <= options.warmups; i++) {
                pass("warm-up " + i, client, (_, _) -> {});
            }
            for (int i = 1; i <= options.runs; i++) {
                pass("run " + i, client, Timing::add);
            }
        }
        return new Measurement(name, engine.description(), timings);
    }

    private void pass(String title, Client client, ObjDoubleConsumer<Timing> record) {
        long start = System.nanoTime();
        answers.forEach((query, answer) -> {
            Timing timing = timings.computeIfAbsent(query, _ -> new Timing());
            if (timing.passed()) {
                try {
                    Client.Result result = client.run(engine.textOf(query));
                    answer.fault(result.rows())
                            .ifPresentOrElse(
                                    fault -> timing.fail("wrong answer: " + fault),
                                    () -> record.accept(timing, result.millis()));
                } catch (SQLException e) {
                    timing.fail("error: " + e.getMessage());
                }
            }
        });
        System.err.printf("%s: %s took %.1f s%n", name, title, (System.nanoTime() - start) / 1e9);
    }
}
