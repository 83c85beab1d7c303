package io.nyala.planner;

import static io.nyala.planner.Shapes.distributed;
import static io.nyala.planner.Shapes.logical;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class AnalyticsPlanTest {
    private static final String RANKED = "select s_store, s_qty, rank() over (partition by s_store order by s_qty) r";

    @Test
    void windowsShareASortAndAnExchangeWhereTheyCan() {
        assertThat(logical(RANKED + ", sum(s_qty) over (partition by s_store), lag(s_item) over (partition by s_store"
                        + " order by s_qty, s_item) from sales"))
                .isEqualTo("Window(sales)");
        assertThat(distributed("select count(*) over (), sum(s_qty) over (partition by s_item, s_store),"
                        + " max(s_qty) over (partition by s_store) from sales"))
                .isEqualTo("WINDOW(GATHER WINDOW(WINDOW(HASH(s_store) sales)))");
    }

    @Test
    void onlyPredicatesOnPartitionKeysPassAWindow() {
        assertThat(logical("select r from (" + RANKED + " from sales) w where s_store = 1 and s_qty = 2"))
                .isEqualTo("Window(sales[s_store = 1])[s_qty = 2]");
        assertThat(logical("select s_qty from (" + RANKED + " from sales) w")).isEqualTo("sales");
    }

    @Test
    void aBoundOnARankCutsPartitionsBeforeTheExchangeUnlessLaterRowsMatter() {
        assertThat(distributed(RANKED + " from sales qualify r < 4"))
                .isEqualTo("GATHER FILTER(WINDOW(HASH(s_store) RANK_LIMIT(sales)))");
        assertThat(logical(RANKED + " from sales limit 3")).isEqualTo("Limit(Window(RankLimit(sales)))");
        assertThat(logical(RANKED + " from sales qualify r > 4")).doesNotContain("RankLimit");
        assertThat(logical(RANKED + ", count(*) over (partition by s_store) from sales qualify r < 4"))
                .doesNotContain("RankLimit");
    }

    @Test
    void groupsAreRepeatedInPlaceOfRowsIfOneSetHasAllKeys() {
        assertThat(distributed("select avg(s_price) from sales group by s_store, rollup(s_item)"))
                .isEqualTo("GATHER FINAL(HASH(s_store, s_item, grouping_set) INTERMEDIATE(EXPAND(PARTIAL(sales))))");
        assertThat(logical("select avg(s_price) from sales group by grouping sets (s_store, s_item)"))
                .isEqualTo("Aggregate(Expand(sales))");
    }
}
