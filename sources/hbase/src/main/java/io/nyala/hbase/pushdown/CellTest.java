package io.nyala.hbase.pushdown;

import com.google.protobuf.ByteString;
import io.nyala.hbase.table.MappedColumn;
import io.nyala.proto.SourceProto.Condition;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.hbase.CompareOperator;
import org.apache.hadoop.hbase.filter.Filter;
import org.apache.hadoop.hbase.filter.FilterList;
import org.apache.hadoop.hbase.filter.SingleColumnValueFilter;

/**
 * A filter by which servers drop rows. A row that passes has at least one of the cells.
 *
 * @param cells those that it looks at, which must be among those that are fetched
 */
public record CellTest(Filter filter, List<MappedColumn.OneCell> cells) {
    /** A server tries one after another on each cell. */
    private static final int MAX_RANGES = 32;

    /** Empty if none of them demands anything of a cell. */
    public static Optional<CellTest> ofAll(List<Condition> conditions, List<MappedColumn> mapping) {
        return Optional.of(ofEach(conditions, mapping))
                .filter(some -> !some.isEmpty())
                .map(some -> join(FilterList.Operator.MUST_PASS_ALL, some));
    }

    private static List<CellTest> ofEach(List<Condition> conditions, List<MappedColumn> mapping) {
        return conditions.stream()
                .flatMap(condition -> of(condition, mapping).stream())
                .toList();
    }

    public static Optional<CellTest> of(Condition condition, List<MappedColumn> mapping) {
        List<Condition> operands = condition.getOperandsList();
        return switch (condition.getOperator()) {
            case AND -> ofAll(operands, mapping);
            case OR ->
                Optional.of(ofEach(operands, mapping))
                        .filter(some -> some.size() == operands.size())
                        .map(all -> join(FilterList.Operator.MUST_PASS_ONE, all));
            // A cell that is there may be NULL too, if it is no value of its type.
            case IS_NULL, UNRECOGNIZED -> Optional.empty();
            default ->
                mapping.stream()
                        .filter(column -> column.field().name().equals(condition.getColumn()))
                        .findFirst()
                        .flatMap(column -> column instanceof MappedColumn.OneCell cell
                                ? Optional.of(ofCell(condition, cell))
                                : Optional.empty());
        };
    }

    private static CellTest ofCell(Condition test, MappedColumn.OneCell cell) {
        ByteRanges exact = StoredForms.of(test, cell.field().type(), cell.encoding());
        // An empty list of filters is not one that nothing passes.
        ByteRanges ranges =
                exact.isEmpty() ? ByteRanges.ALL : exact.ranges().size() > MAX_RANGES ? exact.hull() : exact;
        return new CellTest(
                list(
                        FilterList.Operator.MUST_PASS_ONE,
                        ranges.ranges().stream()
                                .map(range -> within(range, cell))
                                .toList()),
                List.of(cell));
    }

    private static Filter within(ByteRanges.Range range, MappedColumn.OneCell cell) {
        if (range.isPoint()) {
            return compare(cell, CompareOperator.EQUAL, range.from());
        }
        Filter lower = compare(cell, CompareOperator.GREATER_OR_EQUAL, range.from());
        return range.to() == null ? lower : new FilterList(lower, compare(cell, CompareOperator.LESS, range.to()));
    }

    private static Filter compare(MappedColumn.OneCell cell, CompareOperator operator, ByteString bytes) {
        SingleColumnValueFilter filter = new SingleColumnValueFilter(
                cell.family().toByteArray(), cell.qualifier().toByteArray(), operator, bytes.toByteArray());
        filter.setFilterIfMissing(true);
        return filter;
    }

    private static CellTest join(FilterList.Operator operator, List<CellTest> tests) {
        return new CellTest(
                list(operator, tests.stream().map(CellTest::filter).toList()),
                tests.stream().flatMap(test -> test.cells.stream()).distinct().toList());
    }

    private static Filter list(FilterList.Operator operator, List<Filter> filters) {
        return filters.size() == 1 ? filters.getFirst() : new FilterList(operator, filters);
    }
}
