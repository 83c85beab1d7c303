package io.nyala.planner;

import static io.nyala.planner.Shapes.distributed;
import static org.assertj.core.api.Assertions.assertThat;

import io.nyala.planner.cost.TableSampler;
import io.nyala.planner.logical.Broadcast;
import java.util.Set;
import org.junit.jupiter.api.Test;

class DistributionTest {
    @Test
    void oneHostOrATinyInputNeedsNoExchange() {
        assertThat(Shapes.physical("select s_qty, count(*) from sales group by 1", PlannerOptions.of(1, true)))
                .isEqualTo("SINGLE(sales)");
        assertThat(distributed("select count(*) from cities")).isEqualTo("SINGLE(cities)");
    }

    @Test
    void fewGroupsAreGatheredAndManyShuffled() {
        assertThat(distributed("select s_qty, count(*) from sales group by 1"))
                .isEqualTo("FINAL(GATHER PARTIAL(sales))");
        assertThat(distributed("select s_item, count(*) from sales group by 1"))
                .isEqualTo("GATHER FINAL(HASH(s_item) PARTIAL(sales))");
    }

    @Test
    void limitsAndTopNsAreAppliedBeforeTheGatherToo() {
        assertThat(distributed("select s_qty from sales limit 3")).isEqualTo("LIMIT(GATHER LIMIT(sales))");
        assertThat(distributed("select s_qty from sales order by 1 limit 3")).isEqualTo("SORT(GATHER SORT(sales))");
        assertThat(distributed("select s_qty from sales order by 1")).isEqualTo("SORT(GATHER sales)");
    }

    @Test
    void aSmallSideIsBroadcastAndALargeOneShuffledUnlessAHintSaysOtherwise() {
        assertThat(distributed("select 1 from sales join stores on s_store = t_id"))
                .isEqualTo("GATHER INNER(sales, BROADCAST stores)");
        assertThat(distributed("select 1 from sales join /* +shuffle */ stores on s_store = t_id"))
                .isEqualTo("GATHER INNER(HASH(s_store) sales, HASH(t_id) stores)");
        assertThat(distributed("select 1 from sales a join sales b on a.s_item = b.s_item"))
                .doesNotContain("BROADCAST");
        assertThat(distributed("select 1 from sales a join /* +broadcast */ sales b on a.s_item = b.s_item"))
                .contains("BROADCAST");
    }

    @Test
    void aBroadcastThatProvedTooLargeBecomesAShuffle() {
        String sql = "select 1 from sales join stores on s_store = t_id";
        PlannerOptions options = PlannerOptions.of(3, false);
        Broadcast chosen =
                Shapes.SHOP.plan(sql, options).broadcasts().values().iterator().next();
        assertThat(chosen.costsMoreThanStartingAgain(3_000_000)).isFalse();
        assertThat(chosen.costsMoreThanStartingAgain(30_000_000)).isTrue();
        assertThat(Shapes.physical(sql, options.knowing(TableSampler.NONE, Set.of(chosen.join()))))
                .isEqualTo("GATHER INNER(HASH(s_store) sales, HASH(t_id) stores)");
        assertThat(Shapes.SHOP
                        .plan(sql.replace("join", "join /* +broadcast */"), options)
                        .broadcasts())
                .isEmpty();
    }

    @Test
    void rightRowsThatComeOutAloneAreNeverBroadcast() {
        assertThat(distributed("select 1 from sales right join stores on s_store = t_id"))
                .doesNotContain("BROADCAST");
        assertThat(distributed("select 1 from sales full join stores on s_store < t_id"))
                .isEqualTo("FULL_OUTER(GATHER sales, GATHER stores)");
    }

    @Test
    void anAggregateUsesTheShuffleOfAJoinButNotItsPaddedKey() {
        String from = ", count(*) from items left join sales on s_item = i_id group by 1";
        assertThat(distributed("select i_id" + from)).startsWith("GATHER SINGLE(RIGHT_OUTER(");
        assertThat(distributed("select s_item" + from)).startsWith("GATHER FINAL(HASH(s_item) PARTIAL(");
    }

    @Test
    void explainShowsTheTreeAndWarnsOfMissingStatistics() {
        String sql = "select s_qty from sales join items on s_item = i_id where i_color = 7";
        assertThat(Shapes.SHOP.plan(sql, PlannerOptions.of(3, false)).explain(0))
                .containsExactly(
                        "04:EXCHANGE [GATHER]",
                        "03:HASH JOIN [INNER JOIN, BROADCAST]",
                        "|--02:EXCHANGE [BROADCAST]",
                        "|  01:SCAN [db.items]",
                        "00:SCAN [db.sales]");
        assertThat(String.join(
                        "\n",
                        Shapes.SHOP
                                .withoutStatistics()
                                .plan(sql, PlannerOptions.of(3, false))
                                .explain(3)))
                .startsWith("WARNING")
                .contains(
                        "db.items, db.sales",
                        "F02:PLAN FRAGMENT [EXECUTORS]",
                        "predicates: i_color = 7",
                        "RF000 <- i_id",
                        "RF000 -> s_item",
                        "files=1 size=95.37MB");
    }
}
