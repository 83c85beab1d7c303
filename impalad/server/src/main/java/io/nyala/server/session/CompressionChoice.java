package io.nyala.server.session;

import io.nyala.proto.PlanProto.Compression;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A value of COMPRESSION_CODEC. A level of 0 is the codec's default. */
public record CompressionChoice(Compression.Codec codec, int level) {
    static final CompressionChoice DEFAULT = new CompressionChoice(Compression.Codec.SNAPPY, 0);

    private static final Pattern ZSTD_LEVEL = Pattern.compile("ZSTD:([1-9]|1\\d|2[0-2])");

    static CompressionChoice parse(String text) {
        String name = text.toUpperCase(Locale.ROOT);
        Matcher leveled = ZSTD_LEVEL.matcher(name);
        if (leveled.matches()) {
            return new CompressionChoice(Compression.Codec.ZSTD, Integer.parseInt(leveled.group(1)));
        }
        return switch (name) {
            case "SNAPPY", "NONE", "GZIP", "ZSTD", "LZ4" -> new CompressionChoice(Compression.Codec.valueOf(name), 0);
            default ->
                throw new IllegalArgumentException("expected SNAPPY, GZIP, ZSTD, ZSTD:1 to ZSTD:22, LZ4 or NONE");
        };
    }

    Compression toProto() {
        return Compression.newBuilder().setCodec(codec).setLevel(level).build();
    }

    @Override
    public String toString() {
        return level == 0 ? codec.name() : codec + ":" + level;
    }
}
