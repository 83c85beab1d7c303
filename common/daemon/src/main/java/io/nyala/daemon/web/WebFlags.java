package io.nyala.daemon.web;

import io.nyala.daemon.flag.Flag;
import java.util.List;

/** The flags of the web UI that all daemons have. */
public final class WebFlags {
    static final Flag<String> ALLOWED_HOSTS = Flag.string(
            "webserver_allowed_hosts",
            "",
            "Without authentication: the names by which the web UI may be called, besides --hostname, localhost and addresses. As in a.example.com,*.example.org");
    public static final Flag<Boolean> PUBLIC_METRICS = Flag.bool(
            "webserver_public_metrics",
            false,
            "Whether /metrics_prometheus and /jsonmetrics are served without a login.");

    public static final List<Flag<?>> ALL = List.of(ALLOWED_HOSTS, PUBLIC_METRICS);

    private WebFlags() {}
}
