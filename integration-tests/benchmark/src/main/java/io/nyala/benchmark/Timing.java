package io.nyala.benchmark;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One query's times on one engine. One error or wrong answer, in any run, voids them all. */
final class Timing {
    private final List<Double> runs = new ArrayList<>();
    private double cold;
    private @Nullable String failure;

    void addCold(double millis) {
        cold = millis;
    }

    void add(double millis) {
        runs.add(millis);
    }

    void fail(String reason) {
        if (failure == null) {
            failure = reason;
        }
    }

    Optional<String> failure() {
        return Optional.ofNullable(failure);
    }

    boolean passed() {
        return failure().isEmpty();
    }

    double cold() {
        return cold;
    }

    double median() {
        List<Double> sorted = runs.stream().sorted().toList();
        return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
    }
}
