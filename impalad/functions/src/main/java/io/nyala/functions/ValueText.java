package io.nyala.functions;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.ByteString;
import io.nyala.columns.BytesVector;
import io.nyala.columns.ConstantVector;
import io.nyala.columns.Value;
import io.nyala.functions.call.TextBuilder;
import io.nyala.functions.scalar.NumberText;
import io.nyala.functions.time.TimeText;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.type.SqlType;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;

/** Values as Impala writes and reads them: in result rows, plans, literals and the names of partitions. */
public final class ValueText {
    private ValueText() {}

    /** The text of a value, without quotes. That of NULL is {@code NULL}. */
    public static String format(SqlType type, Value value) {
        TextBuilder text = new TextBuilder();
        switch (value) {
            case Value.Null _ -> text.append("NULL");
            case Value.OfBytes(ByteString bytes) -> text.append(bytes.toStringUtf8());
            case Value.OfDouble(double number) ->
                NumberText.writeFloatingPoint(number, type.equals(SqlType.FLOAT), text);
            case Value.OfLong(long truth) when type.equals(SqlType.BOOLEAN) -> text.append(String.valueOf(truth != 0));
            case Value.OfLong(long day) when type.equals(SqlType.DATE) -> TimeText.writeDate((int) day, text);
            case Value.OfLong(long number) -> NumberText.writeScaled(number, type.scale(), text);
            case Value.OfWide wide
            when type.isDecimal() -> text.append(new BigDecimal(wide.toBigInteger(), type.scale()).toPlainString());
            case Value.OfWide(long seconds, long nanos) -> TimeText.writeTimestamp(seconds, nanos, text);
            case Value.OfList _, Value.OfStruct _ -> {
                BytesVector json =
                        JsonText.of(type, ConstantVector.of(type, value, 1).value(), false);
                text.append(json.data(), 0, json.lengths()[0]);
            }
        }
        return new String(text.data(), 0, text.length(), UTF_8);
    }

    /**
     * The value that a text stands for.
     *
     * @throws NyalaException if it is no value of the type
     */
    public static Value parse(SqlType type, String text) {
        Value value = type.equals(SqlType.BOOLEAN)
                ? parseBoolean(text)
                : Functions.cast(SqlType.STRING, type).invoke(List.of(Value.ofText(text)));
        if (value.isNull()) {
            throw new NyalaException(ErrorCode.INVALID_VALUE, "'" + text + "' is not a valid " + type);
        }
        return value;
    }

    private static Value parseBoolean(String text) {
        return switch (text.strip().toLowerCase(Locale.ROOT)) {
            case "true" -> Value.TRUE;
            case "false" -> Value.FALSE;
            default -> Value.NULL;
        };
    }
}
