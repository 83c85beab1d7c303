package io.nyala.server.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nyala.columns.BytesVector;
import io.nyala.columns.Vector;
import io.nyala.daemon.web.view.Quantities;
import io.nyala.functions.ValueText;
import io.nyala.metadata.type.Field;
import io.nyala.metadata.type.SqlType;
import io.nyala.server.statement.Execution;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Rows for the editor. Each value is its text, since JavaScript's numbers would round a BIGINT. */
final class ResultJson {
    private static final int MAX_VALUE_BYTES = 10_000;

    private ResultJson() {}

    static Map<String, Object> of(Execution.Rows rows) {
        List<Field> columns = rows.columns();
        List<List<@Nullable String>> values = new ArrayList<>();
        for (int row = 0; row < rows.batch().size(); row++) {
            List<@Nullable String> line = new ArrayList<>();
            for (int column = 0; column < columns.size(); column++) {
                line.add(text(columns.get(column).type(), rows.batch().column(column), row));
            }
            values.add(line);
        }
        return Map.of(
                "columns", columns.stream().map(ResultJson::describe).toList(), "rows", values, "more", rows.more());
    }

    private static Map<String, Object> describe(Field column) {
        return Map.of(
                "name",
                column.name(),
                "type",
                column.type().toString(),
                "is_numeric",
                column.type().isNumeric());
    }

    private static @Nullable String text(SqlType type, Vector vector, int row) {
        if (vector.isNull(row)) {
            return null;
        } else if (vector instanceof BytesVector bytes) {
            int start = bytes.starts()[row];
            int length = bytes.lengths()[row];
            int shown = Math.min(length, MAX_VALUE_BYTES);
            String text = type.equals(SqlType.BINARY)
                    ? "0x" + HexFormat.of().formatHex(bytes.data(), start, start + shown)
                    : new String(bytes.data(), start, shown, UTF_8);
            return shown == length ? text : "%s… (cut off; %s in all)".formatted(text, Quantities.bytes(length));
        }
        return ValueText.format(type, vector.valueAt(row));
    }
}
