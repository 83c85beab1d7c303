package io.nyala.metadata.table;

import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.proto.TypesProto;
import java.util.Map;
import java.util.Optional;

/**
 * How a delimited text file spells its rows.
 *
 * @param escape the byte that takes the meaning from the byte after it
 * @param headerLines how many lines at the start of each file are not rows
 */
public record TextLayout(
        byte fieldDelimiter, byte lineDelimiter, Optional<Byte> escape, String nullMarker, int headerLines) {
    public static final TextLayout DEFAULT = new TextLayout((byte) 1, (byte) '\n', Optional.empty(), "\\N", 0);

    public static final String FIELD_DELIMITER = "field.delim";
    public static final String LINE_DELIMITER = "line.delim";
    public static final String ESCAPE = "escape.delim";
    /** Hive's older name for the field delimiter, which it still writes. */
    public static final String SERIALIZATION_FORMAT = "serialization.format";

    public static final String NULL_MARKER = "serialization.null.format";
    public static final String HEADER_LINES = "skip.header.line.count";

    /** Of an unpartitioned table, or of a new partition. */
    public static TextLayout of(TableDescriptor table) {
        return of(table, table.serdeProperties());
    }

    /** A partition keeps the delimiters that it was made with. */
    public static TextLayout of(TableDescriptor table, PartitionDescriptor partition) {
        return of(table, partition.serdeProperties());
    }

    private static TextLayout of(TableDescriptor table, Map<String, String> serdeProperties) {
        try {
            return parse(table.properties(), serdeProperties);
        } catch (IllegalArgumentException e) {
            throw new NyalaException(ErrorCode.INVALID_METADATA, "in " + table.name() + ", " + e.getMessage(), e);
        }
    }

    /** Throws IllegalArgumentException, with a message for users, if a property has an impossible value. */
    public static TextLayout parse(Map<String, String> tableProperties, Map<String, String> serdeProperties) {
        byte field = delimiter(serdeProperties, FIELD_DELIMITER)
                .or(() -> delimiter(serdeProperties, SERIALIZATION_FORMAT))
                .orElse(DEFAULT.fieldDelimiter);
        byte line = delimiter(serdeProperties, LINE_DELIMITER).orElse(DEFAULT.lineDelimiter);
        if (field == line) {
            throw new IllegalArgumentException("fields and lines cannot both end with the byte " + field);
        }
        return new TextLayout(
                field,
                line,
                delimiter(serdeProperties, ESCAPE).filter(escape -> escape != 0 && escape != field && escape != line),
                tableProperties.getOrDefault(
                        NULL_MARKER, serdeProperties.getOrDefault(NULL_MARKER, DEFAULT.nullMarker)),
                headerLines(tableProperties.getOrDefault(HEADER_LINES, "0")));
    }

    /** Hive reads a delimiter as a number first, so '9' is a tab. */
    private static Optional<Byte> delimiter(Map<String, String> properties, String key) {
        String value = properties.get(key);
        if (value == null) {
            return Optional.empty();
        }
        try {
            return Optional.of(Byte.parseByte(value));
        } catch (NumberFormatException e) {
            if (value.length() == 1 && value.charAt(0) <= 0xff) {
                return Optional.of((byte) value.charAt(0));
            }
            throw new IllegalArgumentException(
                    "%s must be one single-byte character or a number from -128 to 127, not '%s'".formatted(key, value),
                    e);
        }
    }

    private static int headerLines(String value) {
        if (!value.strip().matches("\\d{1,9}")) {
            throw new IllegalArgumentException(
                    "%s must be an integer that is not negative, not '%s'".formatted(HEADER_LINES, value));
        }
        return Integer.parseInt(value.strip());
    }

    public static TextLayout fromProto(TypesProto.TextLayout message) {
        return new TextLayout(
                (byte) message.getFieldDelimiter(),
                (byte) message.getLineDelimiter(),
                message.hasEscape() ? Optional.of((byte) message.getEscape()) : Optional.empty(),
                message.getNullMarker(),
                message.getHeaderLines());
    }

    public TypesProto.TextLayout toProto() {
        TypesProto.TextLayout.Builder message = TypesProto.TextLayout.newBuilder()
                .setFieldDelimiter(fieldDelimiter)
                .setLineDelimiter(lineDelimiter)
                .setNullMarker(nullMarker)
                .setHeaderLines(headerLines);
        escape.ifPresent(message::setEscape);
        return message.build();
    }
}
