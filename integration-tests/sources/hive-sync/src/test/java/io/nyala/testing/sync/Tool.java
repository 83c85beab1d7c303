package io.nyala.testing.sync;

import io.nyala.deploy.launch.Program;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Starts the programs of the module hive-sync-tool. */
final class Tool {
    private static final Path MODULE = Program.home().resolve("integration-tests/sources/hive-sync-tool");

    /** The release of Hive whose libraries a program has. */
    enum Hive {
        V2_3,
        V3_1,
        V4_0
    }

    private Tool() {}

    /** What it says of errors goes to a file in {@code target}. */
    static Process start(String program, Hive hive, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Program.java(),
                "@" + MODULE.resolve("jvm.options"),
                "-cp",
                MODULE.resolve("target/classes") + File.pathSeparator + libraries(hive),
                "io.nyala.synctool." + program));
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.appendTo(new File("target", program + ".log")))
                .start();
    }

    private static String libraries(Hive hive) throws IOException {
        String own =
                Files.readString(MODULE.resolve("target/runtime.classpath")).strip();
        return switch (hive) {
            case V2_3 -> own;
            case V3_1 -> MODULE.resolve("target/hive-3") + "/*" + File.pathSeparator + own;
            case V4_0 -> Program.join(Program.METASTORE.classPath());
        };
    }
}
