package io.nyala.metadata.source;

import com.google.protobuf.ByteString;
import io.nyala.proto.SourceProto.Constant;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import org.jspecify.annotations.Nullable;

/** Constants to and from Java's objects. */
public final class Constants {
    private Constants() {}

    /** Takes what {@link #toJava} gives, and strings and narrower numbers too. */
    public static Constant of(@Nullable Object value) {
        Constant.Builder constant = Constant.newBuilder();
        return (switch (value) {
                    case null -> constant;
                    case Boolean truth -> constant.setTruth(truth);
                    case BigDecimal decimal -> constant.setDecimal(decimal.toString());
                    case Double real -> constant.setReal(real);
                    case Float real -> constant.setReal(real);
                    case Number integer -> constant.setInteger(integer.longValue());
                    case String text -> constant.setBytes(ByteString.copyFromUtf8(text));
                    case byte[] bytes -> constant.setBytes(ByteString.copyFrom(bytes));
                    case LocalDate date -> constant.setEpochDay(Math.toIntExact(date.toEpochDay()));
                    case LocalDateTime time ->
                        constant.setTimestamp(Constant.Time.newBuilder()
                                .setEpochSecond(time.toEpochSecond(ZoneOffset.UTC))
                                .setNano(time.get(ChronoField.NANO_OF_SECOND)));
                    default -> throw new IllegalArgumentException("no constant holds a " + value.getClass());
                })
                .build();
    }

    /** A Boolean, Long, Double, BigDecimal, byte[], LocalDate or LocalDateTime. */
    public static @Nullable Object toJava(Constant constant) {
        return switch (constant.getValueCase()) {
            case TRUTH -> constant.getTruth();
            case INTEGER -> constant.getInteger();
            case REAL -> constant.getReal();
            case DECIMAL -> new BigDecimal(constant.getDecimal());
            case BYTES -> constant.getBytes().toByteArray();
            case EPOCH_DAY -> LocalDate.ofEpochDay(constant.getEpochDay());
            case TIMESTAMP ->
                LocalDateTime.ofEpochSecond(
                        constant.getTimestamp().getEpochSecond(),
                        constant.getTimestamp().getNano(),
                        ZoneOffset.UTC);
            case VALUE_NOT_SET -> null;
        };
    }
}
