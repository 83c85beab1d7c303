package io.nyala.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nyala.sql.tree.Alteration;
import io.nyala.sql.tree.ColumnOptions;
import io.nyala.sql.tree.Expression;
import io.nyala.sql.tree.Identifier;
import io.nyala.sql.tree.Modification;
import io.nyala.sql.tree.Partitioning;
import io.nyala.sql.tree.Query;
import io.nyala.sql.tree.QueryBody;
import io.nyala.sql.tree.Relation;
import io.nyala.sql.tree.SchemaStatement;
import io.nyala.sql.tree.Statement;
import io.nyala.sql.tree.TableKey;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SourceParsingTest {
    private static Statement.CreateTable create(String sql) {
        return (Statement.CreateTable) SqlParser.parse(sql);
    }

    @Test
    void takesColumnOptionsInAnyOrder() {
        Statement.CreateTable table = create("""
                create table t (a int comment 'x' non unique primary key not null, b string default 'b' null encoding rle compression lz4 block_size 64)
                partition by hash partitions 2, hash (a) partitions 3, range (a) (partition value = 1) stored by kudu""");
        assertThat(table.keys()).extracting(TableKey::unique).containsExactly(false);
        assertThat(table.columns().getFirst().comment()).contains("x");
        assertThat(table.columns().getFirst().options().flatMap(ColumnOptions::nullable))
                .contains(false);
        ColumnOptions options = table.columns().getLast().options().orElseThrow();
        assertThat(List.of(options.nullable(), options.encoding(), options.compression(), options.blockSize()))
                .hasToString("[Optional[true], Optional[rle], Optional[lz4], Optional[64]]");
        assertThat(options.defaultValue()).containsInstanceOf(Expression.StringLiteral.class);
        assertThat(((Partitioning.Levels) table.partitioning().orElseThrow()).hashes())
                .extracting(Partitioning.Hash::partitions)
                .containsExactly(2, 3);
    }

    @Test
    void takesTransformsInBothSpellings() {
        Statement.CreateTable table = create(
                "create table t (a int) partitioned by spec (a, BUCKET(5, b), truncate(3, s), days(d), year) stored as iceberg");
        assertThat(((Partitioning.Spec) table.partitioning().orElseThrow()).transforms())
                .extracting(one ->
                        one.name() + " " + one.column() + " " + one.width().orElse(0))
                .containsExactly("identity a 0", "bucket b 5", "truncate s 3", "day d 0", "identity year 0");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1 <= values < 5           | [1 5)
            values <= 5               | ( 5]
            -1 < values               | (-1 )
            5 > values >= 1           | [1 5)
            value = 3                 | [3 3]
            value = (1, 2)            | [1,2 1,2]
            (1, 2) <= values < (3, 4) | [1,2 3,4)
            """)
    void takesEachFormOfARange(String written, String interval) {
        Statement.Alter alter = (Statement.Alter) SqlParser.parse("alter table t add range partition " + written);
        Partitioning.Range range = ((Alteration.ChangeRange) alter.alteration()).range();
        assertThat((range.lower().included() ? "[" : "(") + numbers(range.lower()) + " " + numbers(range.upper())
                        + (range.upper().included() ? "]" : ")"))
                .isEqualTo(interval);
    }

    private static String numbers(Partitioning.Bound bound) {
        return bound.values().stream()
                .map(value -> ((Expression.NumberLiteral) value).value().toString())
                .collect(Collectors.joining(","));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            delete t                                             | t
            delete from d.t where a = 1                          | d.t
            delete from t x where x.a = 1                        | t
            delete x from u join d.t x on true                   | d.t
            delete t from d.t, u                                 | d.t
            update t set a = 1, t.b = 2                          | t
            update t x set a = 1                                 | t
            with w as (select 1) update x set a = 1 from w, t x  | t
            merge into d.t as x using (select 1) source on true when matched then update set * | d.t
            """)
    void findsTheTableThatIsChanged(String sql, String table) {
        assertThat(((Modification) SqlParser.parse(sql)).table()).hasToString(table);
    }

    @Test
    void leavesTheNewWordsFreeAsNames() {
        Query query = (Query)
                SqlParser.parse(
                        "select (update), delete, merge of, hash(default) from default.history for system_version as of 1 spec");
        Relation.Table table =
                (Relation.Table) ((QueryBody.Select) query.body()).from().orElseThrow();
        assertThat(table.asOf().map(Relation.AsOf::byVersion)).contains(true);
        assertThat(table.alias().map(Identifier::name)).contains("spec");
        assertThat(SqlParser.parse("describe history")).isInstanceOf(Statement.Describe.class);
        assertThat(SqlParser.parse("describe history t between now() - interval 1 day and now()"))
                .isInstanceOf(SchemaStatement.DescribeHistory.class);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '#', textBlock = """
            create table t (a int null not null)                       | the column has such an option already
            create table t (a int) partitioned by spec (bucket(a))     | bucket() takes a number and a column
            create table t (a int) partitioned by spec (bucket(0, a))  | expected a whole number from 1
            create table t (a int) partitioned by spec (week(a))       | as a transform
            create table t (a int) partitioned by (b int) partitioned by spec (a) | the table has such a clause already
            alter table t add column a int primary key                 | PRIMARY KEY can stand only
            alter table t add range partition 1 < values > 2           | a range takes a lower bound
            alter table t add range partition a = 1                    | expected VALUE
            upsert overwrite t values (1)                              | expected INTO
            select * from (update t set a = 1) u                       | UPDATE is a statement of its own
            update t x set a = 1 from t                                | the table gets its alias there
            merge into t using u on true when matched then insert *    | expected UPDATE or DELETE
            merge into t using u on true when not matched then delete  | expected INSERT
            merge into t using u on true when not matched by u then delete | expected SOURCE or TARGET
            merge into t using u on true when not matched by source then update set * | here there is none
            """)
    void refuses(String sql, String detail) {
        assertThatThrownBy(() -> SqlParser.parse(sql))
                .hasMessageStartingWith("SYNTAX_ERROR")
                .hasMessageContaining(detail);
    }
}
