package io.nyala.planner.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import io.nyala.planner.logical.LogicalQuery;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ResultColumnTest {
    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '#', textBlock = """
            127                                       ; TINYINT
            -128                                      ; TINYINT
            128                                       ; SMALLINT
            32768                                     ; INT
            -9223372036854775808                      ; BIGINT
            9223372036854775808                       ; DECIMAL(19,0)
            1.50                                      ; DECIMAL(3,2)
            0.05                                      ; DECIMAL(2,2)
            0.0                                       ; DECIMAL(1,1)
            1e3                                       ; SMALLINT
            1e38                                      ; DOUBLE
            0e999999999                               ; TINYINT
            null                                      ; NULL_TYPE
            stock + 1                                 ; INT
            id / 2                                    ; DOUBLE
            id div stock                              ; INT
            price * (1 - price)                       ; DECIMAL(20,4)
            weight * 1.5                              ; DOUBLE
            weight + 1.5                              ; DECIMAL(38,16)
            round(price, 2 - 1)                       ; DECIMAL(9,1)
            name || 'x'                               ; STRING
            id = 1 || null                            ; BOOLEAN
            added + interval '3' month                ; DATE
            interval id days + added                  ; DATE
            date_sub(added, interval 1 year)          ; DATE
            '2020-01-01' - interval 1 hour            ; TIMESTAMP
            now()                                     ; TIMESTAMP
            if(id > 1, stock, price)                  ; DECIMAL(9,2)
            case id when 1 then null else name end    ; STRING
            coalesce(null, stock, id)                 ; INT
            nullif(stock, id)                         ; SMALLINT
            nullif(null, name)                        ; STRING
            zeroifnull(price)                         ; DECIMAL(9,2)
            decode(id, 1, 1, 2, 300)                  ; SMALLINT
            sum(price)                                ; DECIMAL(38,2)
            count(distinct name)                      ; BIGINT
            (select max(sold) from sales)             ; TIMESTAMP
            id not in (select id from sales)          ; BOOLEAN
            """)
    void typesAnExpression(String expression, String type) {
        assertThat(Shop.analyze("select " + expression + " from items")
                        .results()
                        .getFirst()
                        .type())
                .hasToString(type);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '#', textBlock = """
            Items.ID                         ; id
            (shop.items.id)                  ; id
            id AS `My Key`                   ; my key
            id 'k'                           ; k
            COUNT( * )                       ; count(*)
            sum(DISTINCT items.price)        ; sum(distinct items.price)
            (id+1)*-stock                    ; (id + 1) * -1 * stock
            "A"                              ; 'a'
            id<>1 AND name NOT LIKE 'x'      ; id != 1 and name not like 'x'
            CAST(id AS Decimal)              ; cast(id as decimal(9,0))
            case when id in (1,2) then 1 end ; case when id in (1, 2) then 1 end
            added+interval 1 DAY             ; added + interval 1 day
            """)
    void labelsAnExpression(String item, String label) {
        assertThat(Shop.analyze("select " + item + " from items").names()).containsExactly(label);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '#', textBlock = """
            values (1 a, null), (300, 'x')                                        ; a SMALLINT, null STRING
            select stock a from items union select 1.5 except select null         ; a DECIMAL(6,1)
            with w (a) as (select 1, 2 b) select * from w                         ; a TINYINT, b TINYINT
            with items as (select name from items) select * from items            ; name STRING
            select * from (select 1 a) x join (select 300 a) y using (a)          ; a TINYINT, a SMALLINT
            select a from (select 1 a) x right join (select 300 a) y using (a)    ; a SMALLINT
            select a from (select 1.5 a) x full join (select 300 a) y using (a)   ; a DECIMAL(6,1)
            select * from items right anti join (select 1 k) y on id = k          ; k TINYINT
            select y.*, id from carts, (select 'x') y (k)                         ; k STRING, id INT
            """)
    void describesAResult(String sql, String columns) {
        LogicalQuery query = Shop.analyze(sql);
        assertThat(IntStream.range(0, query.names().size())
                        .mapToObj(i -> query.names().get(i) + " "
                                + query.results().get(i).type()))
                .containsExactly(columns.split(", "));
    }
}
