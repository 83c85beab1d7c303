package io.nyala.integration.clients;

import io.nyala.shell.client.Endpoint;

/** The two ports of HiveServer2. */
enum Transport {
    BINARY,
    HTTP;

    Endpoint endpoint() {
        return this == BINARY
                ? ClientsDatabase.coordinator().endpoint()
                : ClientsDatabase.coordinator().httpEndpoint();
    }

    /** Further parameters can be appended, each after a semicolon. */
    String url() {
        return "jdbc:hive2://" + endpoint() + "/" + ClientsDatabase.NAME
                + (this == BINARY ? "" : ";transportMode=http;httpPath=cliservice");
    }
}
