package io.nyala.planner;

import static io.nyala.planner.StatisticsCatalog.column;
import static org.assertj.core.api.Assertions.assertThat;

import io.nyala.metadata.type.HiveTypes;
import io.nyala.metadata.type.SqlType;
import io.nyala.proto.PlanProto;
import io.nyala.proto.PlanProto.PlanNode;
import io.nyala.proto.TypesProto;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NestedPlanTest {
    private static final SqlType ORDERS =
            HiveTypes.parse("array<struct<day:date,note:string,parts:map<string,struct<n:int,price:double>>>>");

    private static final StatisticsCatalog CATALOG = new StatisticsCatalog()
            .table(
                    "people",
                    1_000_000,
                    column("id", 1_000_000),
                    column("who", HiveTypes.parse("struct<name:string,home:struct<zip:int,city:string>>"), 1),
                    column("orders", ORDERS, 1));

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            select who.home.zip from people                                      ; struct<home:struct<zip:int>>
            select who.home from people where who.name = 'a'                     ; struct<name:string,home:struct<zip:int,city:string>>
            select 1 from people where who.home is null                          ; struct<home:struct<>>
            select w.name from (select who w from people limit 3) v ; struct<name:string>
            select count(*) from people.orders                                   ; array<void>
            select size(orders), orders[0].day from people                       ; array<struct<day:date>>
            select key from people.orders.parts                                  ; array<struct<parts:map<string,void>>>
            select o.parts['a'].n from people p, p.orders o                      ; array<struct<parts:map<string,struct<n:int>>>>
            select (select sum(n) from p.orders.parts) from people p             ; array<struct<parts:map<void,struct<n:int>>>>
            select i.note from people p, (select item i from p.orders order by day limit 1) v ; array<struct<day:date,note:string>>
            """)
    void aScanIsAskedOnlyForTheLeavesThatAreRead(String sql, String type) {
        List<TypesProto.Type> read = onlyScan(sql).getColumnTypesList();
        assertThat(SqlType.fromProto(read).stream().map(HiveTypes::format)).containsExactly(type);
    }

    @Test
    void filtersOnTheParentReachItsScan() {
        assertThat(onlyScan("select day from people p left join p.orders where id = 1 and note = 'a'")
                        .getConjunctsList())
                .hasSize(1);
        assertThat(onlyScan("select n from people p, (select count(*) n from p.orders) v where id = 1 and n > 2")
                        .getConjunctsList())
                .hasSize(1);
    }

    @Test
    void subqueriesOverCollectionsScanTheParentOnceAndMoveNoRows() {
        String sql = """
                select id, day from people p, (select day from p.orders union select max(day) from p.orders) v
                where exists (select 1 from p.orders.parts where n < id)""";
        assertThat(nodes(sql).filter(PlanNode::hasScan)).hasSize(1);
        assertThat(nodes(sql).filter(PlanNode::hasExchange)).hasSize(1);
    }

    @Test
    void aPlainJoinWithACollectionNeedsNoSubplan() {
        assertThat(nodes("select n from people p left join p.orders o join o.parts on n > id where o.note = 'a'"))
                .noneMatch(node ->
                        node.hasSubplan() || node.hasJoin() || node.getUnnest().getOuter());
    }

    private static PlanProto.Scan onlyScan(String sql) {
        List<PlanNode> scans = nodes(sql).filter(PlanNode::hasScan).toList();
        assertThat(scans).hasSize(1);
        return scans.getFirst().getScan();
    }

    private static Stream<PlanNode> nodes(String sql) {
        return CATALOG.plan(sql, PlannerOptions.of(3, false)).fragments().stream()
                .flatMap(fragment -> nodes(fragment.getRoot()));
    }

    private static Stream<PlanNode> nodes(PlanNode node) {
        return Stream.concat(Stream.of(node), node.getInputsList().stream().flatMap(NestedPlanTest::nodes));
    }
}
