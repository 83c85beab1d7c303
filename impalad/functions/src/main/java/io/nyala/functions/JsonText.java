package io.nyala.functions;

import io.nyala.columns.BytesVector;
import io.nyala.columns.DoubleVector;
import io.nyala.columns.FlatVector;
import io.nyala.columns.ListVector;
import io.nyala.columns.LongVector;
import io.nyala.columns.StructVector;
import io.nyala.columns.WideVector;
import io.nyala.functions.call.TextBuilder;
import io.nyala.functions.scalar.NumberText;
import io.nyala.metadata.type.SqlType;
import io.nyala.metadata.type.TypeKind;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;

/** Nested values as Impala shows them: JSON without blanks, except that a map's keys keep their own form. */
public final class JsonText {
    private static final int FLOATING_POINT_DIGITS = 16;

    private final boolean quoteKeys;
    private final TextBuilder out = new TextBuilder();

    private JsonText(boolean quoteKeys) {
        this.quoteKeys = quoteKeys;
    }

    /** @param quoteKeys whether the keys of maps are strings whatever their type, as JSON demands */
    public static BytesVector of(SqlType type, FlatVector values, boolean quoteKeys) {
        JsonText json = new JsonText(quoteKeys);
        int[] starts = new int[values.size()];
        int[] lengths = new int[values.size()];
        for (int row = 0; row < values.size(); row++) {
            starts[row] = json.out.length();
            json.write(type, values, row);
            lengths[row] = json.out.length() - starts[row];
        }
        return new BytesVector(json.out.data(), starts, lengths, values.nulls(), values.size());
    }

    private void write(SqlType type, FlatVector values, int row) {
        if (values.isNull(row)) {
            out.append("null");
            return;
        }
        switch (values) {
            case ListVector list -> writeCollection(type, list, row);
            case StructVector struct -> writeStruct(type, struct, row);
            case BytesVector bytes -> writeBytes(type, bytes.data(), bytes.starts()[row], bytes.lengths()[row]);
            case DoubleVector doubles -> writeDouble(doubles.values()[row]);
            case LongVector longs
            when type.isNumeric() -> NumberText.writeScaled(longs.values()[row], type.scale(), out);
            case LongVector _, WideVector _ -> {
                String text = ValueText.format(type, values.valueAt(row));
                out.append(isQuoted(type) ? '"' + text + '"' : text);
            }
        }
    }

    private static boolean isQuoted(SqlType type) {
        return !type.isNumeric() && !type.equals(SqlType.BOOLEAN);
    }

    private void writeCollection(SqlType type, ListVector list, int row) {
        boolean isMap = type.kind() == TypeKind.MAP;
        out.append(isMap ? '{' : '[');
        int start = list.starts()[row];
        for (int at = start; at < start + list.lengths()[row]; at++) {
            if (at > start) {
                out.append(',');
            }
            if (isMap) {
                writeEntry(type, ((StructVector) list.elements()).fields(), at);
            } else {
                write(type.elementType(), list.elements(), at);
            }
        }
        out.append(isMap ? '}' : ']');
    }

    private void writeEntry(SqlType map, List<FlatVector> entries, int row) {
        SqlType keyType = map.fields().getFirst().type();
        int quotes = quoteKeys && (!isQuoted(keyType) || entries.getFirst().isNull(row)) ? 1 : 0;
        out.repeat('"', quotes);
        write(keyType, entries.getFirst(), row);
        out.repeat('"', quotes);
        out.append(':');
        write(map.fields().getLast().type(), entries.getLast(), row);
    }

    private void writeStruct(SqlType type, StructVector struct, int row) {
        out.append('{');
        for (int i = 0; i < type.fields().size(); i++) {
            if (i > 0) {
                out.append(',');
            }
            byte[] name = type.fields().get(i).name().getBytes(StandardCharsets.UTF_8);
            writeBytes(SqlType.STRING, name, 0, name.length);
            out.append(':');
            write(type.fields().get(i).type(), struct.fields().get(i), row);
        }
        out.append('}');
    }

    private void writeDouble(double number) {
        if (Double.isFinite(number)) {
            NumberText.writeSignificant(number, FLOATING_POINT_DIGITS, out);
        } else {
            out.append(Double.toString(number));
        }
    }

    private void writeBytes(SqlType type, byte[] data, int start, int length) {
        out.append('"');
        if (type.equals(SqlType.BINARY)) {
            out.append(Base64.getEncoder().encodeToString(Arrays.copyOfRange(data, start, start + length)));
        } else {
            for (int at = start; at < start + length; at++) {
                writeEscaped(data[at]);
            }
        }
        out.append('"');
    }

    private void writeEscaped(byte b) {
        if (b == '"' || b == '\\') {
            out.append('\\');
        }
        switch (b) {
            case '\b' -> out.append("\\b");
            case '\t' -> out.append("\\t");
            case '\n' -> out.append("\\n");
            case '\f' -> out.append("\\f");
            case '\r' -> out.append("\\r");
            default -> {
                if (b >= 0 && b < ' ') {
                    out.append("\\u%04X".formatted(b));
                } else {
                    out.append((char) (b & 0xFF));
                }
            }
        }
    }
}
