package io.nyala.hbase.pushdown;

import com.google.protobuf.ByteString;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A set of byte strings, as ranges that are in HBase's order and do not touch. */
public record ByteRanges(List<Range> ranges) {
    public static final Comparator<ByteString> ORDER = ByteString.unsignedLexicographicalComparator();
    public static final ByteRanges ALL = between(ByteString.EMPTY, null);
    private static final ByteString ZERO = ByteString.copyFrom(new byte[1]);

    /** @param to the first beyond it, or null if there is none */
    public record Range(ByteString from, @Nullable ByteString to) {
        public boolean isPoint() {
            return to != null && to.size() == from.size() + 1 && to.equals(after(from));
        }

        public boolean endsAfter(ByteString bytes) {
            return to == null || ORDER.compare(to, bytes) > 0;
        }

        private boolean outlasts(Range other) {
            return other.to != null && endsAfter(other.to);
        }
    }

    /** The least string that is greater. */
    public static ByteString after(ByteString bytes) {
        return bytes.concat(ZERO);
    }

    public static ByteRanges between(ByteString from, @Nullable ByteString to) {
        return union(Stream.of(new Range(from, to)));
    }

    public static ByteRanges points(Stream<ByteString> points) {
        return union(points.map(point -> new Range(point, after(point))));
    }

    public static ByteRanges union(Stream<Range> some) {
        List<Range> merged = new ArrayList<>();
        for (Range next : some.filter(range -> range.endsAfter(range.from))
                .sorted(Comparator.comparing(Range::from, ORDER))
                .toList()) {
            Range last = merged.isEmpty() ? null : merged.getLast();
            if (last == null || !(last.endsAfter(next.from) || next.from.equals(last.to))) {
                merged.add(next);
            } else if (next.outlasts(last)) {
                merged.set(merged.size() - 1, new Range(last.from, next.to));
            }
        }
        return new ByteRanges(List.copyOf(merged));
    }

    public ByteRanges or(ByteRanges other) {
        return union(Stream.concat(ranges.stream(), other.ranges.stream()));
    }

    public ByteRanges and(ByteRanges other) {
        List<Range> common = new ArrayList<>();
        for (int i = 0, j = 0; i < ranges.size() && j < other.ranges.size(); ) {
            Range mine = ranges.get(i);
            Range theirs = other.ranges.get(j);
            ByteString from = ORDER.compare(mine.from, theirs.from) > 0 ? mine.from : theirs.from;
            Range shorter = mine.outlasts(theirs) ? other.ranges.get(j++) : ranges.get(i++);
            if (shorter.endsAfter(from)) {
                common.add(new Range(from, shorter.to));
            }
        }
        return new ByteRanges(List.copyOf(common));
    }

    public boolean isEmpty() {
        return ranges.isEmpty();
    }

    public boolean hasOnlyPoints() {
        return ranges.stream().allMatch(Range::isPoint);
    }

    /** One range that holds them all. */
    public ByteRanges hull() {
        return isEmpty() ? this : between(ranges.getFirst().from, ranges.getLast().to);
    }
}
