package io.nyala.planner.analysis;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.nyala.functions.ValueText;
import io.nyala.functions.call.Settings;
import io.nyala.planner.expression.Column;
import io.nyala.planner.expression.ColumnAllocator;
import io.nyala.planner.logical.Aggregate;
import io.nyala.planner.logical.AggregateCall;
import io.nyala.planner.logical.Apply;
import io.nyala.planner.logical.Correlation;
import io.nyala.planner.logical.Join;
import io.nyala.planner.logical.JoinHints;
import io.nyala.planner.logical.LogicalQuery;
import io.nyala.planner.logical.Plan;
import io.nyala.planner.logical.Project;
import io.nyala.planner.logical.Scan;
import io.nyala.planner.logical.Sort;
import io.nyala.planner.logical.SortKey;
import io.nyala.planner.logical.Values;
import io.nyala.sql.SqlParser;
import io.nyala.sql.tree.Query;
import java.time.ZonedDateTime;
import java.util.HashSet;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlanShapeTest {
    /** The plan's nodes, without projections. */
    private static String shape(Plan plan) {
        String inputs = plan.inputs().stream().map(PlanShapeTest::shape).collect(joining(", "));
        return switch (plan) {
            case Project _ -> inputs;
            case Scan scan -> scan.alias();
            case Values _ -> "Values";
            case Join join -> join.kind() + "(" + inputs + ")";
            case Apply apply -> apply.form().getClass().getSimpleName() + "(" + inputs + ")";
            default -> plan.getClass().getSimpleName() + "(" + inputs + ")";
        };
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '#', textBlock = """
            select name from items where id > 1 order by price limit 1 + 1          ; Limit(Sort(Filter(items)))
            select * from (select id from items order by id) t                      ; items
            select * from (select id from items order by id offset 1) t             ; Limit(Sort(items))
            (select id from items order by id) limit 1                              ; Limit(Sort(items))
            select distinct id + 1 from items order by (id + 1) * 2                 ; Sort(Aggregate(items))
            select (ID + 1) * 2 from items i group by i.id + 1                      ; Aggregate(i)
            select id + 1 k, max(price) > 1 ok from items group by k having ok      ; Filter(Aggregate(items))
            select name from items group by 1 having count(*) > 1 order by min(id)  ; Sort(Filter(Aggregate(items)))
            select 1 from items having true                                         ; Aggregate(items)
            select 1 union select 2 union all select 3 union all select 4           ; UnionAll(Aggregate(UnionAll(Values, Values)), Values, Values)
            select 1 union all select 2 union select 3                              ; Aggregate(UnionAll(Values, Values, Values))
            select 1 union select 2 intersect select 3                              ; Aggregate(LEFT_SEMI(UnionAll(Values, Values), Values))
            select 1 a minus select 2 order by a                                    ; Sort(Aggregate(LEFT_ANTI(Values, Values)))
            select 1 union all select id from items order by price                  ; UnionAll(Values, items)
            values ((select 1)), (2)                                                ; UnionAll(Scalar(Values, Values), Values)
            with w as (select id from items) select * from w a, w b                 ; INNER(items, items)
            select 1 from items i where id > 1 and exists (select 1 from sales where item = i.id) ; Filter(Exists(Filter(i), Filter(sales)))
            select (select (select i.id + s.item) from sales s) from items i        ; Scalar(i, Scalar(s, Values))
            select sum((select i.id)), (select name) from items i group by name     ; Scalar(Aggregate(Scalar(i, Values)), Values)
            select (select i.id) k from items i group by k                          ; Aggregate(Scalar(i, Values))
            select 1 from items group by id + 1 having id + 1 in (select item from sales) ; Filter(In(Aggregate(items), sales))
            select (select count(*) from sales group by i.id order by i.name limit 1) from items i ; Scalar(i, Limit(Sort(Aggregate(sales))))
            select 1 from items i join sales s on exists (select i.id + s.id)       ; Filter(Exists(INNER(i, s), Values))
            select 1 from items i left join sales s on s.id in (select 1)           ; LEFT_OUTER(i, In(s, Values))
            select (with w as (select i.id) select * from w) from items i           ; Scalar(i, Values)
            """)
    void stacksTheClauses(String sql, String shape) {
        LogicalQuery query = Shop.analyze(sql);
        assertThat(shape(query.plan())).isEqualTo(shape);
        assertThat(query.plan().outputs()).containsAll(query.results());
        assertThat(Correlation.outerColumns(query.plan())).isEmpty();
        assertReadsOnlyWhatItIsGiven(query.plan(), Set.of());
    }

    private static void assertReadsOnlyWhatItIsGiven(Plan plan, Set<Column> outer) {
        Set<Column> given = new HashSet<>(outer);
        for (Plan input : plan.inputs()) {
            assertReadsOnlyWhatItIsGiven(input, plan instanceof Apply ? Set.copyOf(given) : outer);
            given.addAll(input.outputs());
        }
        assertThat(plan.expressions()).allMatch(expression -> expression.readsOnly(given));
    }

    @Test
    void givesEachUseOfAWithEntryItsOwnColumns() {
        assertThat(Shop.analyze("with w as (select id from items) select * from w a, w b")
                        .results())
                .hasSize(2)
                .doesNotHaveDuplicates();
    }

    @Test
    void prefersAnAliasToAColumnInOrderBy() {
        LogicalQuery query = Shop.analyze("select price as id from items order by id");
        assertThat(((Sort) query.plan()).keys()).extracting(SortKey::column).isEqualTo(query.results());
    }

    @Test
    void computesARepeatedAggregateOnce() {
        Plan plan = Shop.analyze("select sum(price), sum(distinct price) from items i having SUM(i.price) > 0")
                .plan();
        assertThat(plan.nodes())
                .filteredOn(Aggregate.class::isInstance)
                .singleElement()
                .satisfies(node -> assertThat(((Aggregate) node).calls())
                        .extracting(AggregateCall::distinct)
                        .containsExactly(false, true));
    }

    @Test
    void fixesTheClockAtTheStartOfTheStatement() {
        Query query = (Query) SqlParser.parse("select now(), utc_timestamp(), current_date()");
        ZonedDateTime start = ZonedDateTime.parse("2030-01-01T02:00+09:00");
        Plan plan = Analyzer.analyze(query, new Shop(), Settings.of("shop", start), new ColumnAllocator())
                .plan();
        assertThat(plan.expressions())
                .map(constant -> ValueText.format(
                        constant.type(), Calls.constant(constant).orElseThrow()))
                .containsExactly("2030-01-01 02:00:00", "2029-12-31 17:00:00", "2030-01-01");
    }

    @Test
    void passesHintsToTheJoin() {
        Plan plan = Shop.analyze("select straight_join 1 from items join [shuffle] sales on true")
                .plan();
        assertThat(((Join) plan.inputs().getFirst()).hints())
                .isEqualTo(new JoinHints(JoinHints.Distribution.SHUFFLE, true));
    }

    @Test
    void analysesLongAndDeepQueries() {
        int deepest = SqlParser.MAX_NESTING;
        assertThat(Shop.analyze("select 1" + " union all select 2".repeat(5000))
                        .plan()
                        .inputs())
                .hasSize(5001);
        assertThat(Shop.analyze("select id" + " + 1".repeat(deepest) + " from items")
                        .results())
                .hasSize(1);
        assertThat(Shop.analyze("select * from (".repeat(deepest) + "select 1 a" + ") t".repeat(deepest))
                        .names())
                .containsExactly("a");
    }
}
