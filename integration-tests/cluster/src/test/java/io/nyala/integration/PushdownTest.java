package io.nyala.integration;

import static io.nyala.testing.cluster.Jdbc.execute;
import static io.nyala.testing.cluster.Jdbc.rows;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.nyala.metadata.filesystem.FileSystemTraits;
import io.nyala.testing.cluster.TestCluster;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Queries give the same rows with DISABLE_PUSHDOWN as without, and without it each kind of evidence spares work. */
class PushdownTest {
    private static final String DATABASE = "pushdown";
    private static final int ROWS = 100_000;
    private static final List<String> COMPARISONS = List.of("=", "<", "<=", ">", ">=", "!=", "<=>");

    /** @param value an expression of the row's number {@code n} */
    private record Column(String name, String type, String value) {
        String at(long row) {
            return "cast(%s as %s)".formatted(value.replaceAll("\\bn\\b", Long.toString(row)), type);
        }
    }

    private static final List<Column> COLUMNS = List.of(
            new Column("rising", "int", "n"),
            new Column("scattered", "bigint", "n * 7919 % 1000003 * 2"),
            new Column("gappy", "smallint", "if(n % 40000 < 25000, null, n div 100 - 500)"),
            new Column("color", "string", "case n % 3 when 0 then 'azure' when 1 then 'é' else 'red' end"),
            new Column("lengthy", "string", "concat(repeat('ÿ', 600), cast(n div 1000 as string))"),
            new Column("clipped", "varchar(3)", "cast(n as string)"),
            new Column("padded", "char(4)", "concat(cast(n div 10000 as string), if(n % 2 = 0, '\\t', ''))"),
            new Column(
                    "odd",
                    "double",
                    "if(n % 30011 = 7, cast('nan' as double), (n div 20000 - 2) * cast(-1 as double))"),
            new Column("single", "float", "n / 10"),
            new Column("price", "decimal(9,2)", "(n - 50000) * 0.01"),
            new Column("huge", "decimal(30,5)", "(n - 50000) * 12345678901234567.00001"),
            new Column("born", "date", "date_add(date '1500-01-01', n * 2)"),
            new Column(
                    "seen",
                    "timestamp",
                    "cast('1950-12-31 23:59:00' as timestamp) + interval (n * 1000001) nanoseconds"),
            new Column("flag", "boolean", "n >= 60000"));

    private static final TestCluster CLUSTER = TestCluster.shared();
    private static Connection with;
    private static Connection without;

    @BeforeAll
    static void createTables() throws IOException, SQLException {
        with = CLUSTER.connect();
        execute(with, "create database " + DATABASE, "use " + DATABASE);
        without = CLUSTER.connect(0, DATABASE);
        execute(without, "set DISABLE_PUSHDOWN=true");
        String digits =
                IntStream.range(0, 10).mapToObj("select %d d"::formatted).collect(joining(" union all "));
        String numbers = "with t as (%s) select cast(a.d * 10000 + b.d * 1000 + c.d * 100 + e.d * 10 + f.d as int) n"
                        .formatted(digits)
                + " from t a, t b, t c, t e, t f";
        String values = COLUMNS.stream()
                .map(column -> "cast(%s as %s)".formatted(column.value, column.type))
                .collect(joining(", "));
        String columns =
                COLUMNS.stream().map(column -> column.name + " " + column.type).collect(joining(", "));
        // One writer makes one file of several pages for each partition.
        execute(with, "set NUM_NODES=1", "set MT_DOP=1");
        for (String format : List.of("parquet", "orc")) {
            execute(
                    with,
                    """
                    create table in_%s (%s) partitioned by (half int) sort by (rising) stored as %s
                    tblproperties ('%s.bloom.filter.columns' = 'scattered,single,price,born,seen,clipped')""".formatted(format, columns, format, format),
                    "insert into in_%s partition (half) select %s, cast(n div %d as int) from (%s) numbers"
                            .formatted(format, values, ROWS / 2, numbers));
        }
        execute(with, "set NUM_NODES=0", "set MT_DOP=0");
    }

    @AfterAll
    static void dropTables() throws SQLException {
        without.close();
        execute(with, "drop database " + DATABASE + " cascade");
        with.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"in_parquet", "in_orc"})
    void randomPredicatesKeepTheirRows(String table) throws SQLException {
        Random random = new Random(4);
        for (int i = 0; i < 3 * COLUMNS.size(); i++) {
            String predicate = predicate(COLUMNS.get(i % COLUMNS.size()), random);
            if (random.nextInt(3) == 0) {
                Column other = COLUMNS.get(random.nextInt(COLUMNS.size()));
                predicate += (random.nextBoolean() ? " and " : " or ") + predicate(other, random);
            }
            assertSame("select count(*), sum(rising) from " + table + " where " + predicate);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"in_parquet", "in_orc"})
    void aTopNSkipsOnlyRowsThatItWouldDrop(String table) throws Exception {
        for (Column column : COLUMNS) {
            for (String order : List.of("asc", "desc", "asc nulls first", "desc nulls last")) {
                String sorted =
                        "select rising from %s order by %s %s, scattered limit 5".formatted(table, column.name, order);
                String numbered =
                        "select rising from (select rising, row_number() over (order by %s %s, scattered) r from %s) t where r <= 5 order by r"
                                .formatted(column.name, order, table);
                assertThat(rows(with, sorted)).as(sorted).isEqualTo(rows(without, numbered));
            }
        }
        assertThat(CLUSTER.profile(
                        "set NUM_NODES=1",
                        "set MT_DOP=1",
                        "select price from %s.%s order by rising %% 1, rising limit 5".formatted(DATABASE, table)))
                .containsPattern("SCAN +1 .* 100.00K +100.00K");
        assertThat(CLUSTER.profile(
                        "set NUM_NODES=1",
                        "set MT_DOP=1",
                        "select price from %s.%s order by scattered limit 5".formatted(DATABASE, table)))
                .containsPattern("SCAN +1 .* \\d\\.\\d\\dK +100.00K");
    }

    @ParameterizedTest
    @ValueSource(strings = {"in_parquet", "in_orc"})
    void footersGiveWhatTheRowsGive(String table) throws SQLException {
        for (Column column : COLUMNS) {
            assertSame("select min(%1$s), max(%1$s) from %2$s".formatted(column.name, table));
            assertSame("select half, count(%1$s), max(%1$s), count(*) from %2$s group by half order by half"
                    .formatted(column.name, table));
        }
        assertThat(rows(with, "select min(gappy), max(gappy), count(gappy), count(*), max(half) from " + table))
                .containsExactly("-250, 299, 30000, 100000, 1");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '"', textBlock = """
            RowsSkippedByStatistics;  select sum(price) from %s where rising in (3, 5)
            RowsSkippedByStatistics;  select sum(price) from %s where rising is null
            RowsSkippedByIndex;       select sum(price) from %s where rising = 25000
            RowsSkippedByDictionary;  select sum(price) from %s where color = 'green'
            RowsSkippedByBloomFilter; select sum(price) from %s where scattered = 1000001
            RowsSkippedByStatistics;  select sum(a.price) from %1$s a join (select max(rising) m from %1$s) b on a.rising = b.m
            RowsSkippedByDictionary;  select sum(a.price) from %1$s a join (select concat(min(color), '!') c from %1$s union select 'green') b on a.color = b.c
            RowGroupsFromFooters;     select min(rising), max(price), count(gappy), max(born) from %s
            """)
    void evidenceSparesWorkUnlessItIsTurnedOff(String counter, String query) throws Exception {
        Pattern counted = Pattern.compile(counter + "\\W+[1-9]");
        // There a scan starts to read before the join has told it the values.
        assumeFalse(counter.equals("RowsSkippedByDictionary")
                && query.contains(" join ")
                && FileSystemTraits.isObjectStore(CLUSTER.processes().warehouse()));
        for (String table : List.of("in_parquet", "in_orc")) {
            String sql = query.formatted(DATABASE + "." + table);
            assertThat(CLUSTER.profile(sql)).containsPattern(counted);
            assertThat(CLUSTER.profile("set DISABLE_PUSHDOWN=true", sql)).doesNotContainPattern(counted);
            assertSame(sql);
        }
    }

    private static String predicate(Column column, Random random) {
        String some = column.at(
                random.nextInt(4) == 0 ? random.nextInt(3) * ROWS / 2 - random.nextInt(2) : random.nextInt(ROWS));
        String other = column.at(random.nextInt(ROWS));
        return switch (random.nextInt(8)) {
            case 0 -> column.name + (random.nextBoolean() ? " is null" : " is not null");
            case 1 -> "%s between %s and %s".formatted(column.name, some, other);
            case 2, 3 -> "%s in (%s, %s)".formatted(column.name, some, other);
            default -> "%s %s %s".formatted(column.name, COMPARISONS.get(random.nextInt(COMPARISONS.size())), some);
        };
    }

    private static void assertSame(String query) throws SQLException {
        assertThat(rows(with, query)).as(query).isEqualTo(rows(without, query));
    }
}
