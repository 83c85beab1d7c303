package io.nyala.planner.analysis;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nyala.metadata.error.ErrorCode;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AnalysisErrorTest {
    /** A caret in the query marks the place that the error must name. */
    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '#', textBlock = """
            select ^pirce from items                                    ; UNKNOWN_COLUMN   ; no column `pirce` in shop.items. Did you mean `price`?
            select ^i.nam from items i                                  ; UNKNOWN_COLUMN   ; Did you mean `name`?
            select ^items.id from items i                               ; UNKNOWN_TABLE    ; no table or alias `items`
            select 1 from ^itmes                                        ; UNKNOWN_TABLE    ; Did you mean `items`?
            select 1 from ^shp.items                                    ; UNKNOWN_DATABASE ; Did you mean `shop`?
            select ^coalesc(1)                                          ; UNKNOWN_FUNCTION ; Did you mean `coalesce`?
            select ^conut(*) from items                                 ; UNKNOWN_FUNCTION ; Did you mean `count`?
            select ^id from items, sales                                ; AMBIGUOUS_NAME   ; it is in shop.items and shop.sales
            select ^a from (select 1 a, 2 a) t                          ; AMBIGUOUS_NAME   ; t has several columns
            select id a, name a from items order by ^a                  ; AMBIGUOUS_NAME   ; several items
            select 1 from items, ^items                                 ; AMBIGUOUS_NAME   ; twice
            with w as (select 1), ^w as (select 2) select 1             ; AMBIGUOUS_NAME   ; twice
            with w as (select ^x) select 1                              ; UNKNOWN_COLUMN   ; no column `x`
            with w as (select * from ^w) select * from w                ; UNKNOWN_TABLE    ; no table `w`
            with w (a, ^b) as (select 1) select * from w                ; INVALID_QUERY    ; 2 names are given for 1 column
            select ^item from items left semi join sales on true        ; UNKNOWN_COLUMN   ; no column `item`
            select 1 from items i, (select ^i.id) t                     ; UNKNOWN_TABLE    ; no table or alias `i`
            select (select ^t.name from sales t) from items t           ; UNKNOWN_COLUMN   ; no column `name`
            select 1 from items join sales using (^name)                ; UNKNOWN_COLUMN   ; no column `name` in shop.sales
            select 1 from items ^left join sales                        ; INVALID_QUERY    ; needs ON or USING
            select 1 from items ^full join [broadcast] sales on true    ; INVALID_QUERY    ; cannot be BROADCAST
            select ^*                                                   ; INVALID_QUERY    ; needs a FROM
            select sum(id) + ^id from items                             ; INVALID_QUERY    ; `id` must be in GROUP BY
            select ^* from items group by id                            ; INVALID_QUERY    ; `name` must be in GROUP BY
            select id + 1, ^id from items group by id + 1               ; INVALID_QUERY    ; `id` must be in GROUP BY
            select (select ^name) from items group by id                ; INVALID_QUERY    ; `name` must be in GROUP BY
            select 1 from items group by id having ^stock in (select 1) ; INVALID_QUERY    ; `stock` must be in GROUP BY
            select count(*) from items order by ^id                     ; INVALID_QUERY    ; `id` must be in GROUP BY
            select count(*) from items group by ^1                      ; INVALID_QUERY    ; has an aggregate
            select id from items order by ^2                            ; INVALID_QUERY    ; which has 1 item
            select count(*) n from items having ^n > 3                  ; UNKNOWN_COLUMN   ; can stand only by itself
            select distinct id from items order by ^name                ; INVALID_QUERY    ; SELECT DISTINCT
            select 1 from items where ^max(id) > 1                      ; INVALID_QUERY    ; not allowed in WHERE
            select max(^min(id)) from items                             ; INVALID_QUERY    ; another aggregate
            select ^sum(*) from items                                   ; INVALID_QUERY    ; only count()
            select ^sum(name) from items                                ; TYPE_MISMATCH    ; STRING
            select '1' ^= 1                                             ; TYPE_MISMATCH    ; cannot compare STRING with TINYINT
            select 1 in (2, ^'3')                                       ; TYPE_MISMATCH    ; cannot compare TINYINT with STRING
            select name ^+ 1 from items                                 ; TYPE_MISMATCH    ; cannot apply + to STRING and TINYINT
            select 1 from items where ^id                               ; TYPE_MISMATCH    ; WHERE needs a BOOLEAN, not INT
            select true and ^1                                          ; TYPE_MISMATCH    ; AND needs a BOOLEAN
            select ^if(true, 1, 'a')                                    ; TYPE_MISMATCH    ; mixes TINYINT and STRING
            select ^nvl(1)                                              ; TYPE_MISMATCH    ; takes 2 arguments, not 1
            select ^cast(added as int) from items                       ; TYPE_MISMATCH    ; cannot cast DATE to INT
            select 1 union ^select 'a'                                  ; TYPE_MISMATCH    ; column 1 of the set operation
            select 1 union ^select 1, 2                                 ; INVALID_QUERY    ; 2 columns
            select 1 ^in (select 1, 2)                                  ; INVALID_QUERY    ; must give one column
            select ^date '2021-02-30'                                   ; INVALID_VALUE    ; 2021-02-30
            select added ^> 'soon' from items                           ; INVALID_VALUE    ; soon
            select ^1e999                                               ; NUMERIC_OVERFLOW ; range of DOUBLE
            select ^interval 1 day                                      ; INVALID_QUERY    ; can only be added
            select now() + interval 1 ^fortnight                        ; INVALID_QUERY    ; no unit
            select now() + interval ^1.5 days                           ; TYPE_MISMATCH    ; must be an integer
            select extract(^eon from added) from items                  ; INVALID_VALUE    ; eon
            select 1 limit ^-1                                          ; INVALID_QUERY    ; cannot be negative
            select 1 limit ^(select 1)                                  ; INVALID_QUERY    ; needs a constant
            select 1 limit 1 offset ^1                                  ; INVALID_QUERY    ; needs an ORDER BY
            select ^lines.item from carts                               ; INVALID_QUERY    ; `lines.item` leads into a collection
            select ^c.owner.nmae from carts c                           ; UNKNOWN_COLUMN   ; Did you mean `name`?
            select 1 from carts c, ^c.owner                             ; TYPE_MISMATCH    ; only an ARRAY or a MAP
            select distinct id, ^lines from carts                       ; TYPE_MISMATCH    ; SELECT DISTINCT cannot take ARRAY<INT>
            select 1 from items i where id = (select ^max(i.id))        ; INVALID_QUERY    ; not allowed in WHERE
            """)
    void namesThePlaceAndTheCause(String marked, ErrorCode code, String cause) {
        assertThatThrownBy(() -> Shop.analyze(marked.replace("^", "")))
                .hasMessageStartingWith(code + " at line 1, column " + (marked.indexOf('^') + 1) + ":")
                .hasMessageContaining(cause);
    }

    @Test
    void refusesAShortTextThatStandsForAHugePlan() {
        assertThatThrownBy(() -> Shop.analyze("select " + "nullif(".repeat(60) + "1" + ", 2)".repeat(60)))
                .hasMessageContaining("the query is too large");
    }

    @Test
    void refusesAnEndlessChainOfWithEntries() {
        String entries = IntStream.range(0, 5000)
                .mapToObj(i -> ", w%d as (select * from w%d)".formatted(i + 1, i))
                .collect(joining());
        assertThatThrownBy(() -> Shop.analyze("with w0 as (select 1)" + entries + " select * from w5000"))
                .hasMessageContaining("nested too deeply");
    }
}
