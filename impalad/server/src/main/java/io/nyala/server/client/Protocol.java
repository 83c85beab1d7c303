package io.nyala.server.client;

/** How a client has opened its session. */
public enum Protocol {
    HS2,
    HS2_HTTP,
    FLIGHT_SQL,
    WEB
}
