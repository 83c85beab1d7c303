package io.nyala.functions;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The functions that exist only with an OVER clause. Every aggregate function may have one too. */
public enum AnalyticFunction {
    ROW_NUMBER(
            "-> BIGINT",
            "The row's number in its partition, from 1.",
            "row_number() OVER (ORDER BY id DESC) FROM t ORDER BY id -> 5; 4; 3; 2; 1"),
    RANK(
            "-> BIGINT",
            "One more than the number of rows before the row's peers.",
            "rank() OVER (ORDER BY n) FROM t ORDER BY id -> 1; 2; 2; 4; 5"),
    DENSE_RANK(
            "-> BIGINT",
            "The rank without gaps after ties.",
            "dense_rank() OVER (ORDER BY n) FROM t ORDER BY id -> 1; 2; 2; 3; 4"),
    PERCENT_RANK(
            "-> DOUBLE",
            "The share of the partition's other rows that come before the row's peers.",
            "percent_rank() OVER (ORDER BY n) FROM t ORDER BY id -> 0; 0.25; 0.25; 0.75; 1"),
    CUME_DIST(
            "-> DOUBLE",
            "The share of the partition's rows up to the row's last peer.",
            "cume_dist() OVER (ORDER BY n) FROM t ORDER BY id -> 0.2; 0.6; 0.6; 0.8; 1"),
    NTILE(
            "BIGINT -> BIGINT",
            "The row's bucket, if the partition is cut into so many whose sizes differ by at most one.",
            "ntile(2) OVER (ORDER BY id) FROM t ORDER BY id -> 1; 1; 1; 2; 2"),
    LAG(
            "T[, BIGINT[, T]] -> T",
            "The value so many rows earlier, by default one. Before the partition, the third argument or NULL.",
            "lag(n, 2, 0) OVER (ORDER BY id) FROM t ORDER BY id -> 0; 0; 10; 20; 20"),
    LEAD(
            "T[, BIGINT[, T]] -> T",
            "The value so many rows later, by default one. After the partition, the third argument or NULL.",
            "lead(n) OVER (ORDER BY id) FROM t ORDER BY id -> 20; 20; 50; NULL; NULL"),
    FIRST_VALUE(
            "T -> T",
            "The value in the frame's first row.",
            "first_value(n) OVER (ORDER BY id ROWS 1 PRECEDING) FROM t ORDER BY id -> 10; 10; 20; 20; 50"),
    LAST_VALUE(
            "T -> T",
            "The value in the frame's last row.",
            "last_value(n IGNORE NULLS) OVER (ORDER BY id) FROM t ORDER BY id -> 10; 20; 20; 50; 50"),
    NTH_VALUE(
            "T, BIGINT -> T",
            "The value in the frame's row of that number, from 1.",
            "nth_value(n, 2) OVER (ORDER BY id) FROM t ORDER BY id -> NULL; 20; 20; 20; 20");

    private static final Map<String, AnalyticFunction> BY_NAME = Arrays.stream(values())
            .collect(Collectors.toUnmodifiableMap(AnalyticFunction::sqlName, function -> function));

    private final String signature;
    private final String doc;
    private final String example;

    AnalyticFunction(String signature, String doc, String example) {
        this.signature = signature;
        this.doc = doc;
        this.example = example;
    }

    public static List<FunctionDoc> docs() {
        return Arrays.stream(values())
                .map(function ->
                        new FunctionDoc(function.sqlName(), function.signature, function.doc, function.example))
                .toList();
    }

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
