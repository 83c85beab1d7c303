package io.nyala.storage.orc;

import io.nyala.storage.format.LoadRequest;
import io.nyala.storage.format.Projection;
import io.nyala.storage.io.ByteRange;
import io.nyala.storage.io.CorruptDataException;
import io.nyala.storage.io.FileInput;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.orc.OrcProto;
import org.apache.orc.OrcProto.Stream.Kind;

/** The streams and row indexes of the columns and parts that a scan wants of a stripe. */
final class StripeStreams {
    private static final Set<Kind> READ_BY_DECODERS =
            EnumSet.of(Kind.PRESENT, Kind.DATA, Kind.LENGTH, Kind.DICTIONARY_DATA, Kind.SECONDARY, Kind.ROW_INDEX);

    private final Stripe stripe;
    private final Map<Integer, ColumnStreams> columns = new HashMap<>();
    private final Map<Integer, RowIndex> indexes = new HashMap<>();

    /** Only finds the streams. None is read yet. */
    StripeStreams(Stripe stripe, OrcProto.StripeFooter footer, LoadRequest request) {
        this.stripe = stripe;
        for (Projection wanted : request.projections()) {
            Route route = stripe.file().columns().get(wanted.index());
            Stream.concat(route.structs().stream(), route.column().withParts(wanted))
                    .forEach(column -> columns.computeIfAbsent(column.id(), id -> {
                        if (id >= footer.getColumnsCount()
                                || !footer.getColumns(id).hasKind()) {
                            throw new CorruptDataException("column `" + column.path() + "` has no known encoding");
                        }
                        return new ColumnStreams(
                                footer.getColumns(id),
                                stripe.file().compression(),
                                request.input().buffers());
                    }));
        }
        locate(footer);
    }

    private void locate(OrcProto.StripeFooter footer) {
        long offset = 0;
        for (OrcProto.Stream stream : footer.getStreamsList()) {
            long length = stream.getLength();
            CorruptDataException.check(
                    length >= 0 && length <= stripe.streamsLength() - offset, "a stream lies outside its stripe");
            ColumnStreams column = columns.get(stream.getColumn());
            if (column != null && stream.hasKind() && length > 0) {
                column.add(stream.getKind(), new ByteRange(stripe.information().getOffset() + offset, length));
            }
            offset += length;
        }
    }

    void loadForDecoders(FileInput input) {
        ColumnStreams.load(input, columns.values(), READ_BY_DECODERS);
    }

    Stream<ByteRange> placesForDecoders() {
        return columns.values().stream()
                .flatMap(column -> READ_BY_DECODERS.stream().flatMap(kind -> column.place(kind).stream()));
    }

    /** The bytes that {@link #loadForDecoders} reads. */
    long decodersLength() {
        return columns.values().stream()
                .mapToLong(column -> READ_BY_DECODERS.stream()
                        .mapToLong(column::storedLength)
                        .sum())
                .sum();
    }

    ColumnStreams of(OrcColumn column) {
        return Objects.requireNonNull(columns.get(column.id()));
    }

    RowIndex index(OrcColumn column) {
        return indexes.computeIfAbsent(
                column.id(), _ -> new RowIndex(of(column), stripe.file().indexStride(), stripe.rowCount()));
    }

    /** The structs around a column that are NULL in some row. C++ writes a stream of NULLs even if there is none. */
    List<OrcColumn> structsWithNulls(Route route) {
        List<OrcColumn> found = new ArrayList<>();
        long entries = stripe.rowCount();
        for (OrcColumn struct : route.structs()) {
            BitDecoder present = of(struct).present();
            long values = present == null ? entries : present.skip(entries);
            if (values < entries) {
                found.add(struct);
            }
            entries = values;
        }
        return found;
    }
}
