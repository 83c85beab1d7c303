package io.nyala.benchmark.trino;

import io.trino.server.Server;
import java.io.IOException;

/** Runs Trino's server until standard input closes, so that it cannot outlive the benchmark. */
public final class TrinoMain {
    private TrinoMain() {}

    public static void main(String[] args) throws IOException {
        Thread.ofPlatform().daemon().start(
                () -> new Server().start(Server.class.getPackage().getImplementationVersion()));
        System.in.readAllBytes();
        Runtime.getRuntime().halt(0);
    }
}
