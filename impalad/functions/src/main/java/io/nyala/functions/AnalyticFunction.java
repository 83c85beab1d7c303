package io.nyala.functions;

import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The functions that exist only with an OVER clause. Every aggregate function may have one too. */
public enum AnalyticFunction {
    ROW_NUMBER,
    RANK,
    DENSE_RANK,
    PERCENT_RANK,
    CUME_DIST,
    NTILE,
    LAG,
    LEAD,
    FIRST_VALUE,
    LAST_VALUE,
    NTH_VALUE;

    private static final Map<String, AnalyticFunction> BY_NAME = Arrays.stream(values())
            .collect(Collectors.toUnmodifiableMap(AnalyticFunction::sqlName, function -> function));

    public static Optional<AnalyticFunction> find(String name) {
        return Optional.ofNullable(BY_NAME.get(name));
    }

    public static Set<String> names() {
        return BY_NAME.keySet();
    }

    public String sqlName() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Whether it counts from 1 and never falls along a partition, whatever rows follow. */
    public boolean isRanking() {
        return this == ROW_NUMBER || this == RANK || this == DENSE_RANK;
    }

    public boolean readsFrame() {
        return this == FIRST_VALUE || this == LAST_VALUE || this == NTH_VALUE;
    }

    /** Whether it gives its first argument's value in some row. */
    public boolean picksValue() {
        return readsFrame() || this == LAG || this == LEAD;
    }
}
