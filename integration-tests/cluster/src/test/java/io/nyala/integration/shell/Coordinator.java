package io.nyala.integration.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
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
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.List;
import java.util.stream.Stream;

/** The first impalad of the shared cluster, or the one at the property {@code nyala.impalad}, with the usual distance between its ports. */
record Coordinator(Endpoint binary, Endpoint http) {
    private static final int WEB_PORT = 25000;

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

    /** Over HTTP a session outlives a shell that was killed or cut off, and other tests would take it for a leak. */
    void closeSessionsIn(String database) throws IOException, InterruptedException {
        URI web = URI.create("http://" + binary.host() + ":" + (binary.port() + WEB_PORT - Endpoint.BINARY_PORT));
        try (HttpClient client =
                HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build()) {
            String page = client.send(
                            HttpRequest.newBuilder(web.resolve("/sessions?json"))
                                    .build(),
                            BodyHandlers.ofString())
                    .body();
            for (JsonElement one :
                    JsonParser.parseString(page).getAsJsonObject().getAsJsonArray("sessions")) {
                JsonObject session = one.getAsJsonObject();
                if (session.get("default_database").getAsString().equals(database)) {
                    URI close = web.resolve("/close_session?session_id="
                            + session.get("session_id").getAsString());
                    client.send(
                            HttpRequest.newBuilder(close)
                                    .POST(HttpRequest.BodyPublishers.noBody())
                                    .build(),
                            BodyHandlers.discarding());
                }
            }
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
