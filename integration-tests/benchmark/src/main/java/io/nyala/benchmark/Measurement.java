package io.nyala.benchmark;

import static java.util.Objects.requireNonNull;

import io.nyala.testing.tpch.TpchQuery;
import java.util.List;
import java.util.Map;

/** What one engine did with each query. */
record Measurement(String engine, String description, Map<TpchQuery, Timing> timings) {
    Timing of(TpchQuery query) {
        return requireNonNull(timings.get(query));
    }

    List<Timing> passed() {
        return timings.values().stream().filter(Timing::passed).toList();
    }
}
