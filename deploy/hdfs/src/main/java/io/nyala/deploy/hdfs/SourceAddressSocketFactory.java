package io.nyala.deploy.hdfs;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import org.apache.hadoop.conf.Configurable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.net.StandardSocketFactory;
import org.apache.hadoop.security.UserGroupInformation;
import org.jspecify.annotations.Nullable;

/**
 * Makes a DataNode's connections come from its own address. The NameNode records a DataNode under the address that it
 * calls from, which on loopback would be 127.0.0.1 for all of them.
 */
public final class SourceAddressSocketFactory extends StandardSocketFactory implements Configurable {
    static final String ADDRESS = "nyala.socket.source.address";

    private @Nullable Configuration configuration;

    @Override
    public Socket createSocket() throws IOException {
        Socket socket = super.createSocket();
        // With Kerberos, Hadoop binds it to the host of the principal.
        if (!UserGroupInformation.isSecurityEnabled()) {
            socket.bind(new InetSocketAddress(address(), 0));
        }
        return socket;
    }

    @Override
    public void setConf(Configuration configuration) {
        this.configuration = configuration;
    }

    @Override
    public Configuration getConf() {
        return requireNonNull(configuration);
    }

    private String address() {
        return getConf().get(ADDRESS);
    }

    /** Hadoop shares connections between equal factories. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof SourceAddressSocketFactory factory && address().equals(factory.address());
    }

    @Override
    public int hashCode() {
        return address().hashCode();
    }
}
