package io.nyala.hbase.pushdown;

import com.google.protobuf.ByteString;
import io.nyala.hbase.table.MappedColumn;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.hbase.CompareOperator;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.filter.BinaryComparator;
import org.apache.hadoop.hbase.filter.FamilyFilter;
import org.apache.hadoop.hbase.filter.Filter;
import org.apache.hadoop.hbase.filter.FilterList;
import org.apache.hadoop.hbase.filter.FirstKeyOnlyFilter;
import org.apache.hadoop.hbase.filter.KeyOnlyFilter;
import org.apache.hadoop.hbase.filter.MultipleColumnPrefixFilter;

/**
 * Asks servers for the cells of some columns. HBase leaves out a row that has none of the cells that a request names,
 * so they are named only if a test rules such rows out anyway. Otherwise a filter picks them, and each row's first.
 */
public final class CellChoice {
    private final Map<ByteString, List<MappedColumn.InFamily>> named;
    private final Filter filter;

    public CellChoice(List<MappedColumn.InFamily> wanted, Optional<CellTest> test) {
        Map<ByteString, List<MappedColumn.InFamily>> byFamily = Stream.concat(
                        wanted.stream(), test.stream().flatMap(present -> present.cells().stream()))
                .collect(Collectors.groupingBy(MappedColumn.InFamily::family));
        named = test.isPresent() ? byFamily : Map.of();
        filter = test.map(CellTest::filter).orElseGet(() -> picking(byFamily));
    }

    private static Filter picking(Map<ByteString, List<MappedColumn.InFamily>> byFamily) {
        if (byFamily.isEmpty()) {
            return new FilterList(new FirstKeyOnlyFilter(), new KeyOnlyFilter());
        }
        FilterList any = new FilterList(FilterList.Operator.MUST_PASS_ONE, new FirstKeyOnlyFilter());
        byFamily.forEach((family, columns) -> {
            Filter inFamily = new FamilyFilter(CompareOperator.EQUAL, new BinaryComparator(family.toByteArray()));
            byte[][] prefixes = shortestPrefixes(columns);
            any.addFilter(
                    prefixes[0].length == 0
                            ? inFamily
                            : new FilterList(inFamily, new MultipleColumnPrefixFilter(prefixes)));
        });
        return any;
    }

    /** HBase's filter tries only the nearest prefix, so none may begin with another. */
    private static byte[][] shortestPrefixes(List<MappedColumn.InFamily> columns) {
        List<ByteString> kept = new ArrayList<>();
        for (ByteString prefix : columns.stream()
                .map(MappedColumn.InFamily::prefix)
                .sorted(ByteRanges.ORDER)
                .toList()) {
            if (kept.isEmpty() || !prefix.startsWith(kept.getLast())) {
                kept.add(prefix);
            }
        }
        return kept.stream().map(ByteString::toByteArray).toArray(byte[][]::new);
    }

    public Scan scan(ByteRanges.Range keys) {
        Scan scan = new Scan().withStartRow(keys.from().toByteArray()).setFilter(filter);
        if (keys.to() != null) {
            scan.withStopRow(keys.to().toByteArray());
        }
        name(scan::addFamily, scan::addColumn);
        return scan;
    }

    public Get get(ByteString key) {
        Get get = new Get(key.toByteArray()).setFilter(filter);
        name(get::addFamily, get::addColumn);
        return get;
    }

    private void name(Consumer<byte[]> wholeFamily, BiConsumer<byte[], byte[]> oneCell) {
        named.forEach((family, columns) -> {
            if (columns.stream().anyMatch(MappedColumn.CellMap.class::isInstance)) {
                wholeFamily.accept(family.toByteArray());
            } else {
                columns.forEach(column ->
                        oneCell.accept(family.toByteArray(), column.prefix().toByteArray()));
            }
        });
    }
}
