package io.nyala.integration;

import static io.nyala.testing.cluster.Jdbc.execute;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/** A query that holds tens of megabytes of the table {@code heavy}, and its answer by arithmetic. */
public record HeavyQuery(String name, String sql, String answer) {
    public static final long ROWS = 400_000;
    private static final long SUM = ROWS * (ROWS - 1) / 2;

    public static final List<HeavyQuery> ALL = List.of(
            new HeavyQuery(
                    "aggregation",
                    "select count(*), sum(m) from (select pad, max(n) m from heavy group by pad) t",
                    ROWS + ", " + SUM),
            new HeavyQuery("distinct", "select count(distinct pad), count(distinct n) from heavy", ROWS + ", " + ROWS),
            new HeavyQuery(
                    "inner join",
                    "select count(*), sum(b.n) from heavy a join heavy b on a.pad = b.pad",
                    ROWS + ", " + SUM),
            new HeavyQuery(
                    "full join",
                    "select count(*), count(a.pad), count(b.pad) from heavy a full join heavy b on a.n = b.n + 5",
                    (ROWS + 5) + ", " + ROWS + ", " + ROWS),
            new HeavyQuery(
                    "not in", "select count(*) from heavy where pad not in (select pad from heavy where n >= 7)", "7"),
            new HeavyQuery(
                    "one huge key",
                    "select straight_join count(*), count(b.pad) from (select n from heavy where n < 3) a left join heavy b on a.n = b.n div "
                            + ROWS,
                    (ROWS + 2) + ", " + ROWS),
            new HeavyQuery(
                    "sort",
                    "select sum(n), max(length(pad)) from (select n, pad from heavy order by n desc limit " + ROWS
                            + " offset 1) t",
                    (SUM - ROWS + 1) + ", 106"),
            new HeavyQuery(
                    "many windows",
                    "select sum(r), max(length(pad)) from (select pad, row_number() over (partition by n div 2 order by n) r from heavy) t",
                    ROWS / 2 * 3 + ", 106"),
            new HeavyQuery(
                    "one huge window",
                    "select max(s), sum(r), count(p) from (select sum(n) over (order by n) s, rank() over (order by n) r, lag(pad, 9) over (order by n) p from heavy) t",
                    SUM + ", " + (SUM + ROWS) + ", " + (ROWS - 9)));

    /** In the session's database, with files for every executor. */
    public static void createTable(Connection connection) throws SQLException {
        execute(connection, """
                create table heavy partitioned by (part) stored as parquet as
                with t as (values (0 d), (1), (2), (3), (4), (5), (6), (7), (8), (9)),
                     numbers as (select cast(g.d * 100000 + a.d * 10000 + b.d * 1000 + c.d * 100 + e.d * 10 + f.d as bigint) n
                                 from t g, t a, t b, t c, t e, t f where g.d < 4)
                select n, concat(cast(n as string), repeat('x', 100)) pad, cast(n % 24 as int) part from numbers""");
        execute(connection, "compute stats heavy");
    }

    @Override
    public String toString() {
        return name;
    }
}
