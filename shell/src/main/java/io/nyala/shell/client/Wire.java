package io.nyala.shell.client;

import java.io.IOException;
import java.time.Duration;
import org.apache.thrift.TConfiguration;
import org.apache.thrift.transport.TTransport;
import org.apache.thrift.transport.TTransportException;

/** Carries Thrift's messages to a coordinator and back. */
interface Wire extends AutoCloseable {
    /** A reply is as large as its rows are. */
    TConfiguration LIMITS = TConfiguration.custom()
            .setMaxMessageSize(Integer.MAX_VALUE)
            .setMaxFrameSize(Integer.MAX_VALUE)
            .build();

    /** The transport for one call, whose reply may take so long. Zero is for ever. */
    TTransport forCall(Duration timeout) throws IOException, TTransportException;

    @Override
    void close();
}
