package io.nyala.catalogd.metastore.hive;

import io.nyala.catalogd.write.ThriftMessage;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.thrift.TApplicationException;
import org.apache.thrift.TException;
import org.apache.thrift.TSerializable;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.apache.thrift.protocol.TMessage;
import org.apache.thrift.protocol.TMessageType;
import org.apache.thrift.protocol.TProtocol;
import org.apache.thrift.transport.TIOStreamTransport;

/** Stands in for a metastore that misbehaves. */
final class ScriptedServer implements AutoCloseable {
    static final Script HANG = _ -> new byte[0];
    static final Script HANG_UP = _ -> {
        throw new IOException("hung up");
    };

    interface Script {
        /** A failure closes the connection. */
        byte[] answer(ThriftMessage call) throws IOException, TException;
    }

    private final ServerSocket socket = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final List<Socket> connections = new CopyOnWriteArrayList<>();
    private final List<String> calls = new CopyOnWriteArrayList<>();
    private volatile Script script;

    ScriptedServer(Script script) throws IOException {
        this.script = script;
        Thread.startVirtualThread(() -> {
            try {
                while (true) {
                    Socket connection = socket.accept();
                    connections.add(connection);
                    Thread.startVirtualThread(() -> serve(connection));
                }
            } catch (IOException _) {
                // Closed.
            }
        });
    }

    static byte[] reply(ThriftMessage call, TSerializable result) throws TException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        TProtocol protocol = new TBinaryProtocol(new TIOStreamTransport(bytes));
        byte type = result instanceof TApplicationException ? TMessageType.EXCEPTION : TMessageType.REPLY;
        protocol.writeMessageBegin(new TMessage(call.name(), type, call.number()));
        result.write(protocol);
        return bytes.toByteArray();
    }

    static byte[] unknownMethod(ThriftMessage call) throws TException {
        return reply(
                call,
                new TApplicationException(
                        TApplicationException.UNKNOWN_METHOD, "Invalid method name: '" + call.name() + "'"));
    }

    URI uri() {
        return URI.create("thrift://127.0.0.1:" + socket.getLocalPort());
    }

    void follow(Script next) {
        script = next;
    }

    /** Their names, in order. */
    List<String> calls() {
        return List.copyOf(calls);
    }

    int connectionsAccepted() {
        return connections.size();
    }

    void dropConnections() throws IOException {
        for (Socket connection : connections) {
            connection.close();
        }
    }

    private void serve(Socket connection) {
        try (connection) {
            connection.setTcpNoDelay(true);
            InputStream requests = new BufferedInputStream(connection.getInputStream());
            while (true) {
                ThriftMessage call = ThriftMessage.read(requests);
                if (socket.isClosed() || connection.isClosed()) {
                    // A socket that a thread waits on may still take a connection or a call after it has been closed.
                    return;
                }
                calls.add(call.name());
                connection.getOutputStream().write(script.answer(call));
            }
        } catch (IOException | TException _) {
            // The script has failed, or the client has left.
        }
    }

    @Override
    public void close() throws IOException {
        socket.close();
        dropConnections();
    }
}
