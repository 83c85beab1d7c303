package io.nyala.benchmark;

import io.nyala.metadata.type.SqlType;
import io.nyala.testing.data.Format;
import io.nyala.testing.data.RowWriter;
import io.nyala.testing.data.Schema;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** A Parquet table of a shop's events: distinct JSON documents of about 200 bytes, which vary in keys and order. */
record JsonEvents(Path root, int rows) {
    private static final Schema SCHEMA = Schema.of("document", SqlType.STRING);
    private static final int ROWS_PER_FILE = 250_000;
    private static final long START_OF_2024 = 1_704_067_200;

    private static final List<String> TYPES = List.of("view", "view", "view", "search", "add_to_cart", "purchase");
    private static final List<String> NAMES = List.of("Ada", "Björn", "Chidi", "Dmitri", "Esra", "Fen", "花子", "Ines");
    private static final List<String> COUNTRIES = List.of("BR", "DE", "FR", "IN", "JP", "NG", "US", "ZA");
    private static final List<String> TAGS = List.of("mobile", "desktop", "new", "promo", "gift", "returning");
    private static final List<String> NOTES = List.of("null", "\"leave at \\\"door 2\\\"\"", "\"ring\\nthen wait\"");

    String database() {
        return "json_" + rows;
    }

    List<String> createStatements() {
        return List.of(
                "CREATE DATABASE IF NOT EXISTS " + database(),
                SCHEMA.createTable(
                        database() + ".events", Format.PARQUET, directory().toUri()));
    }

    private Path directory() {
        return root.toAbsolutePath().resolve(database());
    }

    /** Writes the files unless they are complete already. */
    void generate() throws IOException {
        Path complete = directory().resolve("_complete");
        if (Files.exists(complete)) {
            return;
        }
        try {
            IntStream.range(0, Math.ceilDiv(rows, ROWS_PER_FILE)).parallel().forEach(this::write);
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
        Files.createFile(complete);
    }

    private void write(int index) {
        Path file = directory().resolve("part-%04d.parquet".formatted(index));
        SplittableRandom random = new SplittableRandom(index);
        long first = (long) index * ROWS_PER_FILE;
        try {
            Files.deleteIfExists(file);
            try (RowWriter writer = Format.PARQUET.create(file, SCHEMA)) {
                for (long id = first; id < Math.min(rows, first + ROWS_PER_FILE); id++) {
                    writer.write(document(id, random));
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String document(long id, SplittableRandom random) {
        String event = "\"id\":" + id + ",\"type\":\"" + pick(TYPES, random) + "\",\"time\":\""
                + Instant.ofEpochSecond(START_OF_2024 + 3 * id) + "\"";
        String user = "\"user\":{\"id\":" + random.nextInt(1_000_000) + ",\"name\":\"" + pick(NAMES, random)
                + "\",\"country\":\"" + pick(COUNTRIES, random) + "\"}";
        String items = item(random) + (random.nextInt(4) == 0 ? "," + item(random) : "");
        String extra = random.nextInt(4) == 0
                ? "\"note\":" + pick(NOTES, random)
                : "\"tags\":[\"" + pick(TAGS, random) + "\"]";
        String document = "{" + (random.nextBoolean() ? event + "," + user : user + "," + event) + ",\"items\":["
                + items + "]," + extra + "}";
        return random.nextInt(8) == 0 ? document.replace("\":", "\": ") : document;
    }

    private static String item(SplittableRandom random) {
        return "{\"sku\":\"P" + random.nextInt(10_000, 100_000) + "\",\"count\":" + random.nextInt(1, 6) + ",\"price\":"
                + random.nextInt(100, 50_000) / 100.0 + "}";
    }

    private static String pick(List<String> choices, SplittableRandom random) {
        return choices.get(random.nextInt(choices.size()));
    }
}
