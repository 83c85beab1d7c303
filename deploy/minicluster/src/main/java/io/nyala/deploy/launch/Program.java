package io.nyala.deploy.launch;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** A server that the build makes. Its module holds a {@code jvm.options} file and, once built, its class path. */
public enum Program {
    HDFS("deploy/hdfs", "io.nyala.deploy.hdfs.HdfsServer"),
    METASTORE("deploy/metastore", "io.nyala.deploy.metastore.MetastoreServer"),
    STATESTORED("statestored", "io.nyala.statestored.Statestored"),
    CATALOGD("catalogd", "io.nyala.catalogd.Catalogd"),
    IMPALAD("impalad/server", "io.nyala.server.Impalad");

    /** The variable that names a directory with the jars of further connectors. */
    private static final String CONNECTORS = "NYALA_CONNECTORS";

    private static final List<String> SOURCES =
            List.of("sources/hudi", "sources/iceberg", "sources/hbase", "sources/kudu");

    private final String module;
    private final String mainClass;

    Program(String module, String mainClass) {
        this.module = module;
        this.mainClass = mainClass;
    }

    /** The root of the source tree, which {@code bin/nyala} and the build pass in. */
    public static Path home() {
        String home = System.getProperty("nyala.home");
        if (home == null) {
            throw new IllegalStateException("set the system property nyala.home to the root of the source tree");
        }
        return Path.of(home).toAbsolutePath();
    }

    /** The launcher of the JVM that runs this code. */
    public static String java() {
        return Path.of(System.getProperty("java.home"), "bin", "java").toString();
    }

    /** Connectors and sources come last, so that the program's own libraries count where both have one. */
    public List<Path> classPath() throws IOException {
        Set<Path> entries = new LinkedHashSet<>(classPathOf(module));
        if (this == METASTORE || this == CATALOGD || this == IMPALAD) {
            entries.addAll(classPathOf("common/stores"));
            entries.addAll(usersConnectors());
        }
        if (this == CATALOGD || this == IMPALAD) {
            for (String source : SOURCES) {
                entries.addAll(classPathOf(source));
            }
        }
        return List.copyOf(entries);
    }

    private static List<Path> usersConnectors() throws IOException {
        String directory = System.getenv().getOrDefault(CONNECTORS, "");
        if (directory.isEmpty()) {
            return List.of();
        } else if (!Files.isDirectory(Path.of(directory))) {
            throw new IOException(CONNECTORS + " is " + directory + ", which is not a directory");
        }
        try (Stream<Path> files = Files.list(Path.of(directory).toAbsolutePath())) {
            return files.filter(file -> file.toString().endsWith(".jar"))
                    .sorted()
                    .toList();
        }
    }

    /** What the program loads apart from its own classes, by the system property that tells it where that is. */
    public Map<String, List<Path>> pluginClassPaths() throws IOException {
        return this == IMPALAD ? Map.of("nyala.hive.class.path", classPathOf("impalad/hive")) : Map.of();
    }

    public static String join(List<Path> classPath) {
        return classPath.stream().map(Path::toString).collect(joining(File.pathSeparator));
    }

    private static List<Path> classPathOf(String module) throws IOException {
        Path target = home().resolve(module).resolve("target");
        Path dependencies = target.resolve("runtime.classpath");
        if (!Files.exists(dependencies)) {
            throw new IOException("the module " + module + " has not been built: " + dependencies + " is missing");
        }
        List<Path> entries = new ArrayList<>(List.of(target.resolve("classes")));
        for (String entry : Files.readString(dependencies).strip().split(File.pathSeparator, -1)) {
            if (!entry.isEmpty()) {
                entries.add(Path.of(entry));
            }
        }
        return entries;
    }

    /** What follows the class path on the command line. The heap leaves room for {@code --mem_limit}. */
    public List<String> javaArguments(List<String> extraJvmOptions, List<String> arguments) {
        List<String> command = new ArrayList<>();
        command.add("@" + home().resolve(module).resolve("jvm.options"));
        command.addAll(extraJvmOptions);
        FlagValues.of(arguments).value("mem_limit").flatMap(Heap::forLimit).ifPresent(command::add);
        command.add(mainClass);
        command.addAll(arguments);
        return command;
    }
}
