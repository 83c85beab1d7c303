package io.nyala.sql;

import static org.assertj.core.api.Assertions.assertThat;

import io.nyala.sql.tree.Query;
import io.nyala.sql.tree.QueryBody;
import io.nyala.sql.tree.Relation;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HintsTest {
    private final List<String> warnings = new ArrayList<>();

    @ParameterizedTest
    @ValueSource(strings = {"[%s]", "/* +%s */", "-- +%s\n"})
    void eachSpellingGivesTheSameHints(String spelling) {
        Relation.Join join = (Relation.Join) from("select 1 from a join " + spelling.formatted("Shuffle") + " b "
                + spelling.formatted("TABLE_NUM_ROWS( 12 ), schedule_remote") + " on x");
        assertThat(join.hints()).containsExactly("shuffle");
        assertThat(((Relation.Table) join.right()).hints()).containsExactly("table_num_rows(12)", "schedule_remote");
        assertThat(warnings).isEmpty();
    }

    @Test
    void aHintThatIsUnknownMalformedOrOutOfPlaceOnlyWarns() {
        Relation.Table table = (Relation.Table) from("select /* +fast */ 1 from a [table_num_rows, broadcast]"
                + " where x /* +selectivity(0.5) */ and y /* +selectivity(2) */");
        assertThat(table.hints()).isEmpty();
        assertThat(warnings)
                .satisfiesExactly(
                        warning -> assertThat(warning).contains("`fast` at line 1, column 8"),
                        warning -> assertThat(warning).contains("`table_num_rows`"),
                        warning -> assertThat(warning).contains("`broadcast`"),
                        warning -> assertThat(warning).contains("`selectivity(2)`"));
    }

    private Relation from(String sql) {
        Query query = (Query) SqlParser.parse(sql, _ -> {}, warnings::add);
        return ((QueryBody.Select) query.body()).from().orElseThrow();
    }
}
