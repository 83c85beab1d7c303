package io.nyala.testing.tpch;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import io.nyala.testing.data.Format;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.net.URI;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.FileUtil;

/** TPC-H at one scale and in one format, with its place under a directory that keeps such data sets. */
public record TpchData(Path root, BigDecimal scale, Format format) {
    public static final BigDecimal SMALLEST_SCALE = new BigDecimal("0.01");

    public TpchData {
        if (scale.compareTo(SMALLEST_SCALE) < 0) {
            throw new IllegalArgumentException("the scale must be at least " + SMALLEST_SCALE + ", not " + scale);
        }
        root = root.toAbsolutePath();
        scale = scale.stripTrailingZeros();
    }

    /** Such as {@code tpch_sf0_01_orc}, which also serves as a database's name. */
    public String name() {
        return "tpch_sf" + scale.toPlainString().replace('.', '_') + "_" + format.extension();
    }

    public List<GeneratedTable> tables() {
        return GeneratedTable.all(scale.doubleValue());
    }

    public Path directory(GeneratedTable table) {
        return root.resolve(name()).resolve(table.name());
    }

    public TpchData in(Format other) {
        return new TpchData(root, scale, other);
    }

    /** Writes the files unless they are complete already. */
    public TpchData generate() throws IOException {
        Path complete = root.resolve(name()).resolve("complete");
        Files.createDirectories(root);
        try (FileChannel lock = FileChannel.open(root.resolve(name() + ".lock"), CREATE, WRITE)) {
            lock.lock();
            if (!Files.exists(complete)) {
                FileUtil.fullyDelete(root.resolve(name()).toFile());
                tables().forEach(this::write);
                Files.createFile(complete);
            }
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
        return this;
    }

    private void write(GeneratedTable table) {
        IntStream.range(0, table.files()).parallel().forEach(index -> {
            Path file = directory(table).resolve("part-%03d.%s".formatted(index, format.extension()));
            try {
                format.write(file, table.schema(), table.rows(index));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    /** The statements that make the tables in a database and compute their statistics. They can run twice. */
    public List<String> createStatements(String database) {
        return createStatements(database, root.resolve(name()).toUri());
    }

    /** @param place of a copy of this data set's directory */
    public List<String> createStatements(String database, URI place) {
        List<String> statements = new ArrayList<>(List.of("CREATE DATABASE IF NOT EXISTS " + database));
        for (GeneratedTable table : tables()) {
            String name = database + "." + table.name();
            statements.add(table.schema()
                    .createTable(
                            name,
                            format,
                            new org.apache.hadoop.fs.Path(new org.apache.hadoop.fs.Path(place), table.name()).toUri()));
            statements.add("COMPUTE STATS " + name);
        }
        return statements;
    }
}
