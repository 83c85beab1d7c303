package io.nyala.deploy.minicluster;

import io.nyala.deploy.launch.FlagValues;
import io.nyala.deploy.launch.Program;
import io.nyala.shell.client.Endpoint;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * One process of a cluster.
 *
 * @param ports all that it listens on; the first is the one for its clients
 * @param webPort where it serves its health and metrics, if it is one of Nyala's daemons
 */
public record Node(
        String name,
        Program program,
        String host,
        List<Integer> ports,
        Optional<Integer> webPort,
        List<String> jvmOptions,
        List<String> arguments) {

    public Endpoint endpoint() {
        return new Endpoint(host, ports.getFirst());
    }

    /** Where a coordinator takes HiveServer2's calls over HTTP. */
    public Endpoint httpEndpoint() {
        return new Endpoint(host, port("hs2_http_port"));
    }

    /** The address of a page such as {@code /healthz}. */
    public URI page(String path) {
        return URI.create(
                (webCertificate().isPresent() ? "https://" : "http://") + host + ":" + webPort.orElseThrow() + path);
    }

    /** The value of a flag such as {@code hs2_http_port}. */
    public int port(String flag) {
        return Integer.parseInt(
                given(flag).orElseThrow(() -> new IllegalArgumentException(name + " has no --" + flag)));
    }

    Optional<Path> webCertificate() {
        return given("webserver_certificate_file").map(Path::of);
    }

    /** Whether clients or browsers must log in. */
    boolean asksForCredentials() {
        return isTurnedOn("enable_ldap_auth")
                || isTurnedOn("webserver_require_ldap")
                || isTurnedOn("webserver_require_spnego")
                || (given("principal").isPresent() && !isTurnedOn("skip_external_kerberos_auth"));
    }

    boolean encryptsForClients() {
        return given("ssl_server_certificate").isPresent();
    }

    private boolean isTurnedOn(String flag) {
        return given(flag).isPresent() && FlagValues.of(arguments).isOn(flag);
    }

    private Optional<String> given(String flag) {
        return FlagValues.of(arguments).value(flag).filter(value -> !value.isEmpty());
    }

    public boolean isCoordinator() {
        return program == Program.IMPALAD && FlagValues.of(arguments).isOn("is_coordinator");
    }

    public boolean isExecutor() {
        return program == Program.IMPALAD && FlagValues.of(arguments).isOn("is_executor");
    }
}
