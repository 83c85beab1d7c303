package io.nyala.deploy.minicluster;

import io.nyala.deploy.launch.FlagValues;
import io.nyala.deploy.launch.Program;
import io.nyala.shell.client.Endpoint;
import java.net.URI;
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
        return new Endpoint(
                host,
                Integer.parseInt(FlagValues.of(arguments).value("hs2_http_port").orElseThrow()));
    }

    /** The address of a page such as {@code /healthz}. */
    public URI page(String path) {
        return URI.create("http://" + host + ":" + webPort.orElseThrow() + path);
    }

    public boolean isCoordinator() {
        return program == Program.IMPALAD && FlagValues.of(arguments).isOn("is_coordinator");
    }

    public boolean isExecutor() {
        return program == Program.IMPALAD && FlagValues.of(arguments).isOn("is_executor");
    }
}
