package io.nyala.catalogd.metastore.hive;

import io.nyala.metadata.table.ColumnDescriptor;
import io.nyala.metadata.table.ColumnStatistics;
import io.nyala.metadata.type.HiveTypes;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Optional;
import org.apache.hadoop.hive.metastore.api.BinaryColumnStatsData;
import org.apache.hadoop.hive.metastore.api.BooleanColumnStatsData;
import org.apache.hadoop.hive.metastore.api.ColumnStatisticsData;
import org.apache.hadoop.hive.metastore.api.ColumnStatisticsObj;
import org.apache.hadoop.hive.metastore.api.Date;
import org.apache.hadoop.hive.metastore.api.DateColumnStatsData;
import org.apache.hadoop.hive.metastore.api.Decimal;
import org.apache.hadoop.hive.metastore.api.DecimalColumnStatsData;
import org.apache.hadoop.hive.metastore.api.DoubleColumnStatsData;
import org.apache.hadoop.hive.metastore.api.LongColumnStatsData;
import org.apache.hadoop.hive.metastore.api.StringColumnStatsData;
import org.apache.hadoop.hive.metastore.api.TimestampColumnStatsData;

/** Column statistics to and from Hive's records, of which there is one kind for each family of types. */
final class HiveStatistics {
    private static final long UNKNOWN = -1;

    private HiveStatistics() {}

    static ColumnStatistics read(ColumnStatisticsData data) {
        return switch (data.getFieldValue()) {
            case BooleanColumnStatsData truths ->
                ColumnStatistics.of(distinctTruths(truths), truths.getNumNulls())
                        .withTruthCounts(truths.getNumTrues(), truths.getNumFalses());
            case StringColumnStatsData strings ->
                ColumnStatistics.of(strings.getNumDVs(), strings.getNumNulls())
                        .withLengths(strings.getAvgColLen(), strings.getMaxColLen());
            case BinaryColumnStatsData bytes ->
                ColumnStatistics.of(UNKNOWN, bytes.getNumNulls())
                        .withLengths(bytes.getAvgColLen(), bytes.getMaxColLen());
            case LongColumnStatsData longs -> readLongs(longs);
            case DoubleColumnStatsData doubles -> readDoubles(doubles);
            case DecimalColumnStatsData decimals -> readDecimals(decimals);
            case DateColumnStatsData dates -> readDates(dates);
            case TimestampColumnStatsData times -> readTimestamps(times);
            case null, default -> ColumnStatistics.UNKNOWN;
        };
    }

    private static long distinctTruths(BooleanColumnStatsData data) {
        return data.getNumTrues() < 0 || data.getNumFalses() < 0
                ? UNKNOWN
                : Long.signum(data.getNumTrues()) + Long.signum(data.getNumFalses());
    }

    private static ColumnStatistics readLongs(LongColumnStatsData data) {
        ColumnStatistics counts = ColumnStatistics.of(data.getNumDVs(), data.getNumNulls());
        return data.isSetLowValue() && data.isSetHighValue()
                ? withRange(counts, data.getLowValue(), data.getHighValue())
                : counts;
    }

    private static ColumnStatistics readDoubles(DoubleColumnStatsData data) {
        ColumnStatistics counts = ColumnStatistics.of(data.getNumDVs(), data.getNumNulls());
        boolean finite = Double.isFinite(data.getLowValue()) && Double.isFinite(data.getHighValue());
        return data.isSetLowValue() && data.isSetHighValue() && finite
                ? counts.withRange(BigDecimal.valueOf(data.getLowValue()), BigDecimal.valueOf(data.getHighValue()))
                : counts;
    }

    private static ColumnStatistics readDecimals(DecimalColumnStatsData data) {
        ColumnStatistics counts = ColumnStatistics.of(data.getNumDVs(), data.getNumNulls());
        return data.isSetLowValue() && data.isSetHighValue()
                ? counts.withRange(number(data.getLowValue()), number(data.getHighValue()))
                : counts;
    }

    private static ColumnStatistics readDates(DateColumnStatsData data) {
        ColumnStatistics counts = ColumnStatistics.of(data.getNumDVs(), data.getNumNulls());
        return data.isSetLowValue() && data.isSetHighValue()
                ? withRange(
                        counts,
                        data.getLowValue().getDaysSinceEpoch(),
                        data.getHighValue().getDaysSinceEpoch())
                : counts;
    }

    private static ColumnStatistics readTimestamps(TimestampColumnStatsData data) {
        ColumnStatistics counts = ColumnStatistics.of(data.getNumDVs(), data.getNumNulls());
        return data.isSetLowValue() && data.isSetHighValue()
                ? withRange(
                        counts,
                        data.getLowValue().getSecondsSinceEpoch(),
                        data.getHighValue().getSecondsSinceEpoch())
                : counts;
    }

    private static ColumnStatistics withRange(ColumnStatistics counts, long min, long max) {
        return counts.withRange(BigDecimal.valueOf(min), BigDecimal.valueOf(max));
    }

    private static BigDecimal number(Decimal decimal) {
        return new BigDecimal(new BigInteger(decimal.getUnscaled()), decimal.getScale());
    }

    /** Empty for a type of which Hive keeps no statistics. */
    static Optional<ColumnStatisticsObj> write(ColumnDescriptor column) {
        ColumnStatistics known = column.statistics();
        long nulls = known.nullCount().orElse(UNKNOWN);
        long distinct = known.distinctValues().orElse(UNKNOWN);
        long maxLength = known.maxLength().orElse(UNKNOWN);
        double averageLength = known.averageLength().orElse(UNKNOWN);
        ColumnStatisticsData data = switch (column.type().kind()) {
            case BOOLEAN ->
                ColumnStatisticsData.booleanStats(new BooleanColumnStatsData(
                        known.trueCount().orElse(UNKNOWN), known.falseCount().orElse(UNKNOWN), nulls));
            // Servers before version 4 have no record for timestamps, and later ones store both alike.
            case TINYINT, SMALLINT, INT, BIGINT, TIMESTAMP -> writeLongs(known, nulls, distinct);
            case FLOAT, DOUBLE -> writeDoubles(known, nulls, distinct);
            case DECIMAL -> writeDecimals(known, nulls, distinct);
            case DATE -> writeDates(known, nulls, distinct);
            case STRING, VARCHAR, CHAR ->
                ColumnStatisticsData.stringStats(new StringColumnStatsData(maxLength, averageLength, nulls, distinct));
            case BINARY -> ColumnStatisticsData.binaryStats(new BinaryColumnStatsData(maxLength, averageLength, nulls));
            case NULL, ARRAY, MAP, STRUCT -> null;
        };
        return Optional.ofNullable(data)
                .map(present -> new ColumnStatisticsObj(column.name(), HiveTypes.format(column.type()), present));
    }

    private static ColumnStatisticsData writeLongs(ColumnStatistics known, long nulls, long distinct) {
        LongColumnStatsData data = new LongColumnStatsData(nulls, distinct);
        known.range().ifPresent(range -> {
            data.setLowValue(range.min().longValue());
            data.setHighValue(range.max().longValue());
        });
        return ColumnStatisticsData.longStats(data);
    }

    private static ColumnStatisticsData writeDoubles(ColumnStatistics known, long nulls, long distinct) {
        DoubleColumnStatsData data = new DoubleColumnStatsData(nulls, distinct);
        known.range().ifPresent(range -> {
            data.setLowValue(range.min().doubleValue());
            data.setHighValue(range.max().doubleValue());
        });
        return ColumnStatisticsData.doubleStats(data);
    }

    private static ColumnStatisticsData writeDecimals(ColumnStatistics known, long nulls, long distinct) {
        DecimalColumnStatsData data = new DecimalColumnStatsData(nulls, distinct);
        known.range().ifPresent(range -> {
            data.setLowValue(decimal(range.min()));
            data.setHighValue(decimal(range.max()));
        });
        return ColumnStatisticsData.decimalStats(data);
    }

    private static ColumnStatisticsData writeDates(ColumnStatistics known, long nulls, long distinct) {
        DateColumnStatsData data = new DateColumnStatsData(nulls, distinct);
        known.range().ifPresent(range -> {
            data.setLowValue(new Date(range.min().longValue()));
            data.setHighValue(new Date(range.max().longValue()));
        });
        return ColumnStatisticsData.dateStats(data);
    }

    private static Decimal decimal(BigDecimal number) {
        return new Decimal(
                (short) number.scale(), ByteBuffer.wrap(number.unscaledValue().toByteArray()));
    }
}
