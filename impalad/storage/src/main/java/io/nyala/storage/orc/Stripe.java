package io.nyala.storage.orc;

import io.nyala.storage.format.ColumnStatistics;
import io.nyala.storage.format.LoadRequest;
import io.nyala.storage.format.NoRows;
import io.nyala.storage.format.ReadOptions;
import io.nyala.storage.format.RowGroup;
import io.nyala.storage.format.RowGroupData;
import io.nyala.storage.format.RowRange;
import io.nyala.storage.io.ByteRange;
import io.nyala.storage.io.Bytes;
import io.nyala.storage.io.FileInput;
import java.util.List;
import org.apache.orc.OrcProto;

/**
 * A stripe is its index streams, its data streams, and a footer that lists them in order with their lengths.
 *
 * @param tally its own statistics, or else the whole file's
 */
record Stripe(FileLayout file, OrcProto.StripeInformation information, Tally tally) implements RowGroup {

    @Override
    public long rowCount() {
        return information.getNumberOfRows();
    }

    @Override
    public ByteRange extent() {
        return new ByteRange(information.getOffset(), streamsLength() + information.getFooterLength());
    }

    long streamsLength() {
        return information.getIndexLength() + information.getDataLength();
    }

    @Override
    public ColumnStatistics statistics(int column, ReadOptions options) {
        return fieldStatistics(column, List.of(), options);
    }

    @Override
    public ColumnStatistics fieldStatistics(int column, List<Integer> parts, ReadOptions options) {
        return statistics(file.columns().get(column).follow(parts), options);
    }

    ColumnStatistics statistics(Route route, ReadOptions options) {
        ColumnStatistics statistics = tally.of(route, file.writer(), options);
        return tally.rowCount() == rowCount()
                ? statistics
                : statistics.withValueCount(-1).withExactBounds(false);
    }

    @Override
    public RowGroupData load(LoadRequest request) {
        FileInput input = request.input();
        Bytes footerBytes = input.readInnerFooter(
                new ByteRange(information.getOffset() + streamsLength(), information.getFooterLength()));
        OrcProto.StripeFooter footer = new ChunkedStream(footerBytes, file.compression(), input.buffers())
                .parse(OrcProto.StripeFooter.parser(), "a stripe's footer");
        StripeStreams streams = new StripeStreams(this, footer, request);
        if (!request.constraints().isEmpty()) {
            input.expect(streams::placesForDecoders);
        }
        List<RowRange> excluded = new StripePruner(this, streams, request).excludedRows();
        if (excluded.equals(List.of(new RowRange(0, rowCount())))) {
            return new NoRows(rowCount());
        }
        streams.loadForDecoders(input);
        ValueDecoders decoders =
                new ValueDecoders(this, footer.getWriterTimezone(), request.options(), request.warnings());
        return new LoadedStripe(file, streams, decoders, request.projections(), excluded);
    }
}
