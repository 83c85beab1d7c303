package io.nyala.sql;

import static org.assertj.core.api.Assertions.assertThat;

import io.nyala.sql.tree.Identifier;
import io.nyala.sql.tree.Statement;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StatementParsingTest {
    private static <T> T parse(String sql, Class<T> kind) {
        return kind.cast(SqlParser.parse(sql));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '#', textBlock = """
            explain select 1;                       | Explain
            use Shop                                | Use
            set                                     | ShowOptions
            set all                                 | ShowOptions
            unset all                               | UnsetOption
            show schemas like 's*'                  | ShowDatabases
            show tables in shop 'o*'                | ShowTables
            show table stats shop.orders            | ShowTableStats
            show column stats orders                | ShowColumnStats
            desc orders                             | Describe
            create schema if not exists shop        | CreateDatabase
            drop database if exists shop cascade    | DropDatabase
            drop table if exists orders purge       | DropTable
            refresh orders                          | Refresh
            invalidate metadata                     | InvalidateMetadata
            compute stats orders () tablesample system(5) | ComputeStats
            compute incremental stats t partition (p < 2) (a) | ComputeIncrementalStats
            drop incremental stats t partition (p = 1) | DropStats
            alter table t set column stats a ('numDVs'='1') | SetColumnStats
            show partitions files where incremental > 1 | ShowPartitions
            show files in t partition (p = 1)       | ShowFiles
            compute stats orders                    | ComputeStats
            (select 1)                              | Query
            values (1, 2), (3, 4)                   | Query
            """)
    void knowsEachKindOfStatement(String sql, String kind) {
        assertThat(SqlParser.parse(sql).getClass().getSimpleName()).isEqualTo(kind);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '#', textBlock = """
            set MEM_LIMIT=2g             | 2g
            set mem_limit = -1;          | -1
            set mem_limit=1.5GB          | 1.5GB
            set mem_limit=80%            | 80%
            set mem_limit=Europe/Paris   | Europe/Paris
            set mem_limit="a; b"         | a; b
            set mem_limit=true -- why    | true
            set mem_limit=''             | ##
            """)
    void takesAnOptionValueAsTyped(String sql, String value) {
        Statement.SetOption set = parse(sql, Statement.SetOption.class);
        assertThat(set.name().name()).isEqualTo("mem_limit");
        assertThat(set.value()).isEqualTo(value);
    }

    @Test
    void readsEveryClauseOfCreateTable() {
        Statement.CreateTable create = parse("""
                CREATE EXTERNAL TABLE IF NOT EXISTS Shop.`Order Lines` (
                  id integer COMMENT 'it\\'s the key', price decimal, ratio real, code char(3), note varchar(9),
                  parts array<struct<from:string comment 'x', order:map<string,array<decimal(5,2)>>>>)
                PARTITIONED BY (date date) COMMENT 'all lines' STORED AS Orc LOCATION '/data/Lines'
                TBLPROPERTIES ('b'='1', 'A'='2')""", Statement.CreateTable.class);

        assertThat(create.name()).hasToString("shop.order lines");
        assertThat(create.external()).isTrue();
        assertThat(create.ifNotExists()).isTrue();
        assertThat(create.columns())
                .extracting(column -> column.type().toString())
                .containsExactly(
                        "INT",
                        "DECIMAL(9,0)",
                        "DOUBLE",
                        "CHAR(3)",
                        "VARCHAR(9)",
                        "ARRAY<STRUCT<from:STRING,order:MAP<STRING,ARRAY<DECIMAL(5,2)>>>>");
        assertThat(create.columns().getFirst().comment()).contains("it's the key");
        assertThat(create.partitionColumns())
                .extracting(column -> column.name().name())
                .containsExactly("date");
        assertThat(create.comment()).contains("all lines");
        assertThat(create.format().name().map(Identifier::name)).contains("orc");
        assertThat(create.location()).contains("/data/Lines");
        assertThat(create.properties()).containsExactly(Map.entry("b", "1"), Map.entry("A", "2"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"select", "a`b", "x; drop table y", "``", "é -- '"})
    void readsAQuotedNameBack(String name) {
        assertThat(parse("use " + Identifiers.quote(name), Statement.Use.class)
                        .database()
                        .name())
                .isEqualTo(name);
    }
}
