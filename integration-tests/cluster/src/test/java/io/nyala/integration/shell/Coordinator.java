package io.nyala.integration.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nyala.deploy.minicluster.Node;
import io.nyala.shell.Shell;
import io.nyala.shell.client.ClientException;
import io.nyala.shell.client.Endpoint;
import io.nyala.shell.client.Session;
import io.nyala.testing.cluster.ShellProcess;
import io.nyala.testing.cluster.TestCluster;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/** The first impalad of the shared cluster, or the one at the property {@code nyala.impalad}, with the usual distance between its ports. */
record Coordinator(Endpoint binary, Endpoint http) {
    static Coordinator any() throws IOException {
        String given = System.getProperty("nyala.impalad");
        if (given == null) {
            Node node = TestCluster.shared().processes().node("impalad-0");
            return new Coordinator(node.endpoint(), node.httpEndpoint());
        }
        Endpoint binary = Endpoint.parse(given);
        return new Coordinator(
                binary, new Endpoint(binary.host(), binary.port() + Endpoint.HTTP_PORT - Endpoint.BINARY_PORT));
    }

    Endpoint endpoint(String protocol) {
        return protocol.equals("hs2") ? binary : http;
    }

    List<List<String>> execute(String... statements) throws ClientException {
        try (Session session = Session.open(binary)) {
            List<List<String>> rows = List.of();
            for (String statement : statements) {
                rows = session.execute(statement);
            }
            return rows;
        }
    }

    /** The shell inside this JVM, which spares the start of another. */
    static ShellProcess.Outcome shell(Endpoint endpoint, String script, String... flags) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        String[] arguments = Stream.concat(Stream.of("-i", endpoint.toString()), Stream.of(flags))
                .toArray(String[]::new);
        int status = new Shell(new ByteArrayInputStream(script.getBytes(UTF_8)), out, err).run(arguments);
        return new ShellProcess.Outcome(status, out.toString(UTF_8), err.toString(UTF_8));
    }
}
