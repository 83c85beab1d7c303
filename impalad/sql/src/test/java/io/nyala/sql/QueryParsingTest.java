package io.nyala.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.nyala.sql.tree.Expression;
import io.nyala.sql.tree.Query;
import io.nyala.sql.tree.QueryBody;
import io.nyala.sql.tree.Relation;
import io.nyala.sql.tree.SelectItem;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class QueryParsingTest {
    private static Query query(String sql) {
        return (Query) SqlParser.parse(sql);
    }

    private static QueryBody.Select select(String sql) {
        return (QueryBody.Select) query(sql).body();
    }

    private static Expression expression(String sql) {
        return ((SelectItem.Single) select("select " + sql).items().getFirst()).expression();
    }

    private static Relation.Join join(String from) {
        return (Relation.Join) select("select 1 from " + from).from().orElseThrow();
    }

    /** The tree in prefix form. */
    private static String shape(Expression expression) {
        return switch (expression) {
            case Expression.Column column -> String.join(".", column.path());
            case Expression.NumberLiteral number -> number.value().toString();
            case Expression.Parenthesized outer -> shape(outer.inner());
            case Expression.Unary unary -> shape(unary.operator(), List.of(unary.operand()));
            case Expression.Binary binary -> shape(binary.operator().symbol(), List.of(binary.left(), binary.right()));
            case Expression.Comparison test -> shape(test.operator(), List.of(test.left(), test.right()));
            case Expression.Chain chain -> shape(chain.connective(), chain.operands());
            case Expression.Like like -> shape(like.operator(), List.of(like.operand(), like.pattern()));
            case Expression.Is is -> shape(is.test(), List.of(is.operand()));
            case Expression.Between range -> shape("BETWEEN", List.of(range.operand(), range.low(), range.high()));
            case Expression.InList in -> shape("IN " + shape(in.operand()), in.items());
            case Expression.Call call -> shape(call.name(), call.arguments());
            case Expression.Interval interval -> shape(interval.unit(), List.of(interval.amount()));
            case Expression.Extract extract -> shape(extract.field(), List.of(extract.source()));
            default -> expression.getClass().getSimpleName();
        };
    }

    private static String shape(Object operator, List<Expression> operands) {
        return operands.stream().map(QueryParsingTest::shape).collect(joining(" ", "(" + operator + " ", ")"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '#', textBlock = """
            a + b * c - d                  ; (- (+ a (* b c)) d)
            a * b & c                      ; (* a (& b c))
            a | b ^ c div d                ; (DIV (^ (| a b) c) d)
            -a! + ~b                       ; (+ (FACTORIAL (MINUS a)) (BIT_NOT b))
            - 128 - -1                     ; (- -128 -1)
            a or b and not c = d or e      ; (OR a (AND b (NOT (EQUAL c d))) e)
            a && !b || c                   ; (BARS (AND a (NOT b)) c)
            a = not b                      ; (EQUAL a (NOT b))
            a < b is not true              ; (TRUE (LESS a b))
            a is distinct from b + 1       ; (DISTINCT a (+ b 1))
            a <=> b                        ; (NOT_DISTINCT a b)
            a between b + 1 and c and d    ; (AND (BETWEEN a (+ b 1) c) d)
            not a + 1 in (b, (c))          ; (NOT (IN (+ a 1) b c))
            a in ((select 1), 2)           ; (IN a ScalarSubquery 2)
            a in ((select 1) union select 2) ; InSubquery
            ((select 1) + 1)               ; (+ ScalarSubquery 1)
            a not rlike b is null          ; (NULL (RLIKE a b))
            d + interval n + 1 days - interval 2 week ; (- (+ d (days (+ n 1))) (week 2))
            substring(a from 1 for 2)      ; (substring a 1 2)
            extract(Year from left(a, 1))  ; (year (left a 1))
            value + year + date + t.comment ; (+ (+ (+ value year) date) t.comment)
            date '2020-01-01'              ; TypedLiteral
            1e3 + .5 + 2d                  ; (+ (+ 1E+3 0.5) 2d)
            """)
    void bindsOperatorsAsImpalaDoes(String sql, String shape) {
        assertThat(shape(expression(sql))).isEqualTo(shape);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a, b                      | CROSS
            a cross join b            | CROSS
            a join b                  | INNER
            a left join b             | LEFT_OUTER
            a x right outer join b    | RIGHT_OUTER
            a full join b using (k)   | FULL_OUTER
            a left semi join b        | LEFT_SEMI
            a right semi join b       | RIGHT_SEMI
            a left anti join b        | LEFT_ANTI
            (a right anti join b)     | RIGHT_ANTI
            """)
    void readsEveryKindOfJoin(String from, Relation.JoinKind kind) {
        assertThat(join(from).kind()).isEqualTo(kind);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"[SHUFFLE]", "/* +shuffle */", "/*+ Shuffle */", "-- +shuffle\n", "/* broadcast */ [shuffle]"})
    void readsHintsInEverySpelling(String hint) {
        assertThat(join("a /* +elsewhere */ join " + hint + " b").hints()).containsExactly("shuffle");
    }

    @Test
    void readsStraightJoinAsAWordOrAHint() {
        assertThat(select("select distinct straight_join a").straightJoin()).isTrue();
        assertThat(select("select /* +straight_join */ a").straightJoin()).isTrue();
        assertThat(select("select a").straightJoin()).isFalse();
    }

    @Test
    void sortsNullsHighestUnlessTold() {
        assertThat(query("select 1 order by a, a desc, a nulls first, a desc nulls last")
                        .ordering()
                        .orderBy())
                .extracting(Query.SortItem::nullsFirst)
                .containsExactly(false, true, true, false);
    }

    @Test
    void givesALimitToTheLastSelectUnlessThatIsInParentheses() {
        assertThat(query("select 1 union select 2 limit 1").ordering().limit()).isEmpty();
        assertThat(query("select 1 union (select 2) limit 1").ordering().limit())
                .isPresent();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            values (1, 2)                              | 1
            values (1), (2), (3)                       | 3
            values ((1 a, 2 b), (3, 4) order by a)     | 2
            values ((1), (2))                          | 2
            values ((1) + 1, 2)                        | 1
            """)
    void readsBothFormsOfValues(String sql, int rows) {
        assertThat(((QueryBody.Values) query(sql).body()).rows()).hasSize(rows);
    }

    @Test
    void decodesEscapes() {
        assertThat(new String(StringEscapes.decode("a\\tb\\\\\\'\\q\\101\\u00e9\\ud83d\\ude00\\%\\_"), UTF_8))
                .isEqualTo("a\tb\\'qAé😀\\%\\_");
        assertThat(StringEscapes.decode("\\xff\\0")).containsExactly(-1, 0);
    }

    @Test
    void keepsLongChainsAndListsFlat() {
        assertThat(((Expression.Chain) expression("a = 0" + " or a = 1".repeat(5000))).operands())
                .hasSize(5001);
        assertThat(((Expression.InList) expression("a in (0" + ", 1".repeat(100_000) + ")")).items())
                .hasSize(100_001);
    }
}
