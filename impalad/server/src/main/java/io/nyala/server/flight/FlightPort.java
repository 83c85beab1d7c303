package io.nyala.server.flight;

import io.grpc.BindableService;
import io.grpc.ServerInterceptors;
import io.nyala.daemon.Daemon;
import io.nyala.daemon.flag.Flag;
import io.nyala.daemon.rpc.RpcServer;
import io.nyala.server.client.Sessions;

/** Opens the port of Flight SQL, as its flag says. */
public final class FlightPort {
    public static final Flag<Integer> PORT = Flag.integer(
            "flight_sql_port", 21060, 0, 65_535, "The port for clients of Arrow Flight SQL. 0 turns it off.");

    private FlightPort() {}

    public static void open(Daemon daemon, Sessions sessions) {
        if (daemon.flags().get(PORT) == 0) {
            return;
        }
        BindableService service = () ->
                ServerInterceptors.intercept(new FlightService(), new FlightLogin(daemon.authenticator(), sessions));
        daemon.listen(
                PORT,
                address -> daemon.own(
                                RpcServer.forClients(address, daemon.tls(), new FlightConnection.Tracker(), service))
                        .port());
    }
}
