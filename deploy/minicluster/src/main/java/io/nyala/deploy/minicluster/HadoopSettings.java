package io.nyala.deploy.minicluster;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Writes the daemons' {@code core-site.xml}: the user's own settings, if there are any, and then the cluster's. */
final class HadoopSettings {
    static final String VARIABLE = "HADOOP_CONF_DIR";

    private HadoopSettings() {}

    static void write(Path directory, Topology topology, Map<String, String> environment) throws IOException {
        StringBuilder xml = new StringBuilder("""
                <!-- Rewritten at every start. Put your own settings in $HADOOP_CONF_DIR. -->
                <configuration xmlns:xi="http://www.w3.org/2001/XInclude">
                """);
        Files.createDirectories(directory);
        Path users = Path.of(environment.getOrDefault(VARIABLE, directory.toString()));
        for (String name : List.of("core-site.xml", "hdfs-site.xml")) {
            if (Files.exists(users.resolve(name)) && !Files.isSameFile(users, directory)) {
                String address = users.resolve(name).toUri().toString().replace("&", "&amp;");
                xml.append("  <xi:include href=\"").append(address).append("\"/>\n");
            }
        }
        xml.append(property("fs.defaultFS", topology.fileSystem()));
        if (topology.state().hasHdfs()) {
            xml.append(property("dfs.replication", "1"));
        }
        Files.writeString(directory.resolve("core-site.xml"), xml.append("</configuration>\n"));
    }

    private static String property(String name, String value) {
        return "  <property><name>" + name + "</name><value>" + value + "</value></property>\n";
    }
}
