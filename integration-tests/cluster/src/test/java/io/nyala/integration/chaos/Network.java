package io.nyala.integration.chaos;

import static io.nyala.integration.chaos.Commands.run;
import static io.nyala.integration.chaos.Commands.succeeds;

import java.io.IOException;
import java.util.List;

/** Hosts in network namespaces, on a bridge that this process can reach. It needs Linux, root and iproute2. */
final class Network implements AutoCloseable {
    private static final String PREFIX = "nyala-chaos";
    private static final String BRIDGE = PREFIX;

    /** A range that is set aside for testing networks. */
    private static final String SUBNET = "198.18.77.";

    private int hosts;

    record Host(int number) {
        String address() {
            return SUBNET + (number + 10);
        }

        /** Also the name of the bridge's end of its cable. */
        private String namespace() {
            return PREFIX + number;
        }

        /** What a command must start with in order to run there. */
        List<String> launcher() {
            return List.of("ip", "netns", "exec", namespace());
        }

        void setCutOff(boolean cut) throws IOException {
            if (cut) {
                run("ip", "link", "set", namespace(), "nomaster");
            } else {
                run("ip", "link", "set", namespace(), "master", BRIDGE);
            }
        }

        void setCutFrom(Host other, boolean cut) throws IOException {
            run("ip", "-n", namespace(), "route", cut ? "add" : "del", "blackhole", other.address());
        }

        /** Has its packets queue for up to a second. A token bucket does that even in a kernel without netem. */
        void setDelayed(boolean delayed) throws IOException {
            if (delayed) {
                run(
                        "tc",
                        "-n",
                        namespace(),
                        "qdisc",
                        "add",
                        "dev",
                        "eth0",
                        "root",
                        "tbf",
                        "rate",
                        "80kbit",
                        "burst",
                        "2k",
                        "latency",
                        "1s");
            } else {
                run("tc", "-n", namespace(), "qdisc", "del", "dev", "eth0", "root");
            }
        }

        boolean hasDelayedPackets() throws IOException {
            return run("tc", "-n", namespace(), "-s", "qdisc", "show", "dev", "eth0")
                    .matches("(?s).*tbf.*overlimits [1-9].*");
        }

        boolean reaches(Host other, int port) {
            return succeeds(
                    "ip",
                    "netns",
                    "exec",
                    namespace(),
                    "timeout",
                    "1",
                    "bash",
                    "-c",
                    "exec 3<>/dev/tcp/" + other.address() + "/" + port);
        }
    }

    static boolean canBeMade() {
        return succeeds("ip", "netns", "add", PREFIX + "-probe") && succeeds("ip", "netns", "del", PREFIX + "-probe");
    }

    Network() throws IOException {
        // An earlier run may have been killed before it could clean up.
        close();
        run("ip", "link", "add", BRIDGE, "address", "02:00:c6:12:4d:01", "up", "type", "bridge");
        run("ip", "address", "add", SUBNET + "1/24", "dev", BRIDGE);
    }

    Host addHost() throws IOException {
        Host host = new Host(hosts++);
        String name = host.namespace();
        run("ip", "netns", "add", name);
        run("ip", "link", "add", name, "up", "master", BRIDGE, "type", "veth", "peer", "name", "eth0", "netns", name);
        run("ip", "-n", name, "address", "add", host.address() + "/24", "dev", "eth0");
        run("ip", "-n", name, "link", "set", "eth0", "up");
        run("ip", "-n", name, "link", "set", "lo", "up");
        return host;
    }

    /** Also kills what runs on the hosts. */
    @Override
    public void close() throws IOException {
        for (String line : run("ip", "netns", "list").lines().toList()) {
            String name = line.split(" ", -1)[0];
            if (name.matches(PREFIX + "\\d+")) {
                run("ip", "netns", "pids", name)
                        .lines()
                        .flatMap(pid -> ProcessHandle.of(Long.parseLong(pid)).stream())
                        .forEach(ProcessHandle::destroyForcibly);
                succeeds("ip", "link", "del", name);
                run("ip", "netns", "del", name);
            }
        }
        succeeds("ip", "link", "del", BRIDGE);
    }
}
