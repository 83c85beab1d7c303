package io.nyala.planner;

import static io.nyala.planner.Shapes.logical;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SimplificationTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            sales  | s_qty < 2 * 3 + 1                        | s_qty < 7
            sales  | 5 < s_qty                                | s_qty > 5
            sales  | s_qty < 2.5                              | s_qty <= 2
            sales  | s_qty > -2.5                             | s_qty >= -2
            sales  | s_qty = 2.0                              | s_qty = 2
            sales  | s_price >= 1.005                         | s_price >= 1.01
            sales  | s_price in (1, 2.500)                    | s_price IN (1.00, 2.50)
            stores | t_size < 300                             | CAST(t_size AS SMALLINT) < 300
            sales  | cast(s_qty as tinyint) = 1               | CAST(s_qty AS TINYINT) = 1
            sales  | cast(s_price as decimal(9,1)) = 1.5      | CAST(s_price AS DECIMAL(9,1)) = 1.5
            cities | c_name = 'abc'                           | c_name = 'abc'
            cities | c_name = 'abcd'                          | CAST(c_name AS STRING) = 'abcd'
            sales  | not (s_qty < 1 or s_item = 2)            | s_qty >= 1, s_item != 2
            items  | not (i_weight < i_weight)                | NOT i_weight < i_weight
            sales  | s_qty = 1 or s_qty = 2 or s_qty in (2, 3) | s_qty IN (1, 2, 3)
            sales  | s_qty in (1, 2, s_item)                  | s_qty IN (1, 2) OR s_qty = s_item
            sales  | s_qty = 1 and s_item = 2 or s_qty = 1 and s_store = 3 | s_qty = 1, s_item = 2 OR s_store = 3
            sales  | s_qty = 1 or s_qty = 1 and s_store = 3   | s_qty = 1
            sales  | case when 1 = 2 then s_item else s_qty end = 1 | s_qty = 1
            sales  | coalesce(null, s_qty) = 1                | s_qty = 1
            """)
    void scansSeeSimplePredicates(String table, String written, String simplified) {
        assertThat(logical("select 1 from " + table + " where " + written)).isEqualTo(table + "[" + simplified + "]");
    }

    @Test
    void aConstantThatFailsIsLeftForTheRowsThatReachIt() {
        assertThat(logical("select 1 from sales where if(s_qty = 0, 1.0 / 0, 1) > s_price"))
                .contains("1.0 / 0");
    }

    @Test
    void aConditionThatIsNeverTrueLeavesNothingToScan() {
        assertThat(logical("select count(*) from sales, items where s_item = i_id and s_qty = null"))
                .isEqualTo("Aggregate(Values())");
        assertThat(logical("select * from sales limit 0")).isEqualTo("Values()");
    }
}
