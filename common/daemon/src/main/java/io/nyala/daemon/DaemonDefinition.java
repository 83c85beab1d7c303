package io.nyala.daemon;

import io.nyala.daemon.flag.Flag;
import java.util.List;

/** What sets one kind of daemon apart from the others. */
public interface DaemonDefinition {
    /** The name of the command, such as {@code catalogd}. */
    String name();

    /** The default of {@code --webserver_port}. */
    int defaultWebPort();

    /** The flags beyond those that every daemon has. */
    List<Flag<?>> flags();

    /**
     * Starts the daemon's parts, and hands each to {@link Daemon#own}.
     *
     * @throws StartupException if the operator has something to mend
     */
    void start(Daemon daemon);
}
