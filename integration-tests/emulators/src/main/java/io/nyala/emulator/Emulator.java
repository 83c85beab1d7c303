package io.nyala.emulator;

import java.util.Map;

/** A store on loopback with one empty bucket, which any dummy keys may use. */
public interface Emulator extends AutoCloseable {
    String BUCKET = "nyala";

    int port();

    /** The location of a bucket, which need not exist, without a slash at its end. */
    String locationOf(String bucket);

    /** Hadoop's settings for reaching it through a port, which is its own or a proxy's. */
    Map<String, String> settings(int port);

    @Override
    void close();
}
