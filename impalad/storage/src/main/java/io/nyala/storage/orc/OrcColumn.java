package io.nyala.storage.orc;

import static org.apache.orc.OrcProto.Stream.Kind.DATA;
import static org.apache.orc.OrcProto.Stream.Kind.LENGTH;
import static org.apache.orc.OrcProto.Stream.Kind.SECONDARY;

import io.nyala.columns.Layout;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.type.SqlType;
import io.nyala.metadata.type.TypeKind;
import io.nyala.storage.format.FileColumn;
import io.nyala.storage.format.Projection;
import io.nyala.storage.format.ReadOptions;
import io.nyala.storage.io.CorruptDataException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.orc.OrcProto;
import org.jspecify.annotations.Nullable;

/**
 * A column, or a part of one.
 *
 * @param id its number in the file's flattened tree of types, by which streams and statistics name it
 */
record OrcColumn(int id, OrcProto.Type.Kind kind, FileColumn description, List<OrcColumn> parts) {
    /** What orc-core makes of the decimals of Hive 0.11, which have neither precision nor scale. */
    private static final SqlType UNBOUNDED_DECIMAL = SqlType.decimal(38, 10);

    static OrcColumn of(String name, int id, OrcProto.Type stored) {
        if (!stored.hasKind()) {
            return new OrcColumn(id, stored.getKind(), FileColumn.unreadable(name, "of an unknown type"), List.of());
        }
        SqlType type = sqlType(stored);
        FileColumn description =
                type == null ? FileColumn.unreadable(name, stored.getKind().name()) : FileColumn.of(name, type);
        return new OrcColumn(id, stored.getKind(), description, List.of());
    }

    static OrcColumn nested(String name, int id, OrcProto.Type stored, TypeKind kind, List<OrcColumn> parts) {
        List<FileColumn> descriptions =
                parts.stream().map(OrcColumn::description).toList();
        return new OrcColumn(id, stored.getKind(), FileColumn.nested(name, kind, descriptions), parts);
    }

    /** This column, and all parts of it that are wanted. */
    Stream<OrcColumn> withParts(Projection wanted) {
        return Stream.concat(
                Stream.of(this),
                wanted.parts().stream().flatMap(part -> parts.get(part.index()).withParts(part)));
    }

    /** The scan cuts and pads strings to the table's length, so the file's is of no account. */
    private static @Nullable SqlType sqlType(OrcProto.Type stored) {
        return switch (stored.getKind()) {
            case BOOLEAN -> SqlType.BOOLEAN;
            case BYTE -> SqlType.TINYINT;
            case SHORT -> SqlType.SMALLINT;
            case INT -> SqlType.INT;
            case LONG -> SqlType.BIGINT;
            case FLOAT -> SqlType.FLOAT;
            case DOUBLE -> SqlType.DOUBLE;
            case STRING, VARCHAR, CHAR -> SqlType.STRING;
            case BINARY -> SqlType.BINARY;
            case DATE -> SqlType.DATE;
            case TIMESTAMP, TIMESTAMP_INSTANT -> SqlType.TIMESTAMP;
            case DECIMAL ->
                stored.getPrecision() == 0
                        ? UNBOUNDED_DECIMAL
                        : SqlType.decimal(stored.getPrecision(), stored.getScale());
            default -> null;
        };
    }

    /** Only for a column that can be read. */
    SqlType type() {
        return Objects.requireNonNull(description.type());
    }

    ValueDecoder decoder(ColumnStreams streams, WriterTraits writer, String writerZone, ReadOptions options) {
        CorruptDataException.check(
                !streams.hasDictionary() || Layout.of(type()) == Layout.BYTES, "only strings may have a dictionary");
        return switch (kind) {
            case BOOLEAN -> new BooleanValues(streams.open(DATA));
            case BYTE -> new IntegerValues(new ByteRunDecoder(streams.open(DATA)));
            case SHORT, INT, LONG -> new IntegerValues(streams.signed(DATA));
            case FLOAT -> new FloatingPointValues(streams.open(DATA), Float.BYTES);
            case DOUBLE -> new FloatingPointValues(streams.open(DATA), Double.BYTES);
            case STRING, VARCHAR, CHAR, BINARY ->
                streams.hasDictionary()
                        ? new DictionaryStringValues(streams)
                        : new DirectStringValues(streams.open(DATA), streams.unsigned(LENGTH));
            case DECIMAL ->
                writer.storesShortDecimalsAsIntegers() && Layout.of(type()) == Layout.LONG
                        ? new IntegerValues(new IntegerV2Decoder(streams.open(DATA), true))
                        : new DecimalValues(streams.open(DATA), streams.signed(SECONDARY), type());
            case DATE -> new DateValues(streams.signed(DATA), writer.calendar());
            case TIMESTAMP -> TimestampValues.ofWallClock(streams, writer.calendar(), writerZone);
            case TIMESTAMP_INSTANT -> TimestampValues.ofInstants(streams, writer.calendar(), options.timeZone());
            default -> throw new NyalaException(ErrorCode.NOT_SUPPORTED, kind + " columns cannot be read");
        };
    }
}
