package io.nyala.testing.tpch;

import io.nyala.testing.data.Format;
import java.io.IOException;
import java.nio.file.Path;

/** The quickstart's data: generates the smallest TPC-H, and prints the statements that make its tables. */
public final class Sample {
    private Sample() {}

    /** Takes the directory for the files, and the name of the database. */
    public static void main(String[] arguments) throws IOException {
        TpchData data = new TpchData(Path.of(arguments[0]), TpchData.SMALLEST_SCALE, Format.PARQUET).generate();
        data.createStatements(arguments[1]).forEach(statement -> System.out.println(statement + ";"));
    }
}
