package io.nyala.storage.orc;

import io.nyala.storage.format.ColumnStatistics;
import io.nyala.storage.format.LoadRequest;
import io.nyala.storage.format.ReadOptions;
import io.nyala.storage.format.RowGroup;
import io.nyala.storage.format.RowGroupData;
import io.nyala.storage.io.ByteRange;
import io.nyala.storage.io.Bytes;
import io.nyala.storage.io.CorruptDataException;
import io.nyala.storage.io.FileInput;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.orc.OrcProto;
import org.apache.orc.OrcProto.Stream.Kind;

/** A stripe is its index streams, its data streams, and a footer that lists them in order with their lengths. */
record Stripe(FileLayout file, OrcProto.StripeInformation information, List<OrcProto.ColumnStatistics> statistics)
        implements RowGroup {
    private static final Set<Kind> NEEDED_STREAMS =
            EnumSet.of(Kind.PRESENT, Kind.DATA, Kind.LENGTH, Kind.DICTIONARY_DATA, Kind.SECONDARY, Kind.ROW_INDEX);

    @Override
    public long rowCount() {
        return information.getNumberOfRows();
    }

    @Override
    public ByteRange extent() {
        return new ByteRange(information.getOffset(), streamsLength() + information.getFooterLength());
    }

    private long streamsLength() {
        return information.getIndexLength() + information.getDataLength();
    }

    @Override
    public ColumnStatistics statistics(int column, ReadOptions options) {
        return statistics(file.columns().get(column), options);
    }

    @Override
    public ColumnStatistics fieldStatistics(int column, List<Integer> parts, ReadOptions options) {
        OrcColumn field = file.columns().get(column);
        for (int part : parts) {
            field = field.parts().get(part);
        }
        // A field's statistics do not count the rows in which a struct around it is NULL.
        ColumnStatistics own = statistics(field, options);
        return new ColumnStatistics(own.min(), own.max(), true, own.mayHaveValues());
    }

    private ColumnStatistics statistics(OrcColumn stored, ReadOptions options) {
        return stored.id() < statistics.size()
                ? OrcStatistics.of(statistics.get(stored.id()), stored, file.writer(), options)
                : ColumnStatistics.UNKNOWN;
    }

    @Override
    public RowGroupData load(LoadRequest request) {
        FileInput input = request.input();
        Bytes footerBytes =
                input.read(new ByteRange(information.getOffset() + streamsLength(), information.getFooterLength()));
        OrcProto.StripeFooter footer = new ChunkedStream(footerBytes, file.compression(), input.buffers())
                .parse(OrcProto.StripeFooter.parser(), "a stripe's footer");
        Map<Integer, Map<Kind, Bytes>> streamsById = new HashMap<>();
        Map<Integer, ColumnStreams> columns = new HashMap<>();
        List<Integer> ids = request.projections().stream()
                .flatMap(wanted -> file.columns().get(wanted.index()).withParts(wanted))
                .map(OrcColumn::id)
                .distinct()
                .toList();
        for (int id : ids) {
            CorruptDataException.check(
                    id < footer.getColumnsCount() && footer.getColumns(id).hasKind(), "a column has no known encoding");
            Map<Kind, Bytes> streams = new EnumMap<>(Kind.class);
            streamsById.put(id, streams);
            columns.put(id, new ColumnStreams(streams, footer.getColumns(id), file.compression(), input.buffers()));
        }
        readStreams(input, footer, streamsById);
        return new LoadedStripe(file, rowCount(), columns, footer.getWriterTimezone(), request);
    }

    private void readStreams(
            FileInput input, OrcProto.StripeFooter footer, Map<Integer, Map<Kind, Bytes>> streamsById) {
        List<OrcProto.Stream> wanted = new ArrayList<>();
        List<ByteRange> ranges = new ArrayList<>();
        long offset = 0;
        for (OrcProto.Stream stream : footer.getStreamsList()) {
            long length = stream.getLength();
            CorruptDataException.check(
                    length >= 0 && length <= streamsLength() - offset, "a stream lies outside its stripe");
            boolean isNeeded = stream.hasKind() && NEEDED_STREAMS.contains(stream.getKind());
            if (isNeeded && length > 0 && streamsById.containsKey(stream.getColumn())) {
                wanted.add(stream);
                ranges.add(new ByteRange(information.getOffset() + offset, length));
            }
            offset += length;
        }
        List<Bytes> contents = input.read(ranges);
        for (int i = 0; i < wanted.size(); i++) {
            OrcProto.Stream stream = wanted.get(i);
            Objects.requireNonNull(streamsById.get(stream.getColumn())).put(stream.getKind(), contents.get(i));
        }
    }
}
