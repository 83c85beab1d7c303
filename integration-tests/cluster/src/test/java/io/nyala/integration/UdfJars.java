package io.nyala.integration;

import static org.assertj.core.api.Assertions.assertThat;

import io.nyala.deploy.launch.Program;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;

/** Compiles classes of the package {@code demo} against Hive, and packs them as a user would. */
final class UdfJars {
    private static final Pattern CLASS_NAME = Pattern.compile("public class (\\w+)");
    private static final String HEAD = """
            package demo;
            import org.apache.hadoop.hive.ql.exec.*;
            import org.apache.hadoop.hive.ql.metadata.HiveException;
            import org.apache.hadoop.hive.ql.udf.UDFType;
            import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
            import org.apache.hadoop.hive.serde2.objectinspector.*;
            import org.apache.hadoop.hive.serde2.objectinspector.primitive.*;
            import org.apache.hadoop.io.*;
            """;

    private UdfJars() {}

    static Path hiveExec() throws IOException {
        return Program.IMPALAD.pluginClassPaths().values().stream()
                .flatMap(List::stream)
                .filter(entry -> entry.getFileName().toString().startsWith("hive-exec"))
                .findFirst()
                .orElseThrow();
    }

    static Path build(Path scratch, String... classes) throws IOException {
        Path directory = Files.createTempDirectory(scratch, "udf");
        String classPath = hiveExec() + File.pathSeparator + Program.join(Program.IMPALAD.classPath());
        List<String> arguments =
                new ArrayList<>(List.of("-proc:none", "-nowarn", "-cp", classPath, "-d", directory.toString()));
        for (String source : classes) {
            String name = CLASS_NAME
                    .matcher(source)
                    .results()
                    .findFirst()
                    .orElseThrow()
                    .group(1);
            arguments.add(Files.writeString(directory.resolve(name + ".java"), HEAD + source)
                    .toString());
        }
        run("javac", arguments);
        Path jar = directory.resolve("functions.jar");
        run("jar", List.of("cf", jar.toString(), "-C", directory.toString(), "demo"));
        return jar;
    }

    private static void run(String tool, List<String> arguments) {
        StringWriter output = new StringWriter();
        PrintWriter writer = new PrintWriter(output);
        int status = ToolProvider.findFirst(tool).orElseThrow().run(writer, writer, arguments.toArray(String[]::new));
        assertThat(status).as(output.toString()).isZero();
    }
}
