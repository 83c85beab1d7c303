package io.nyala.hbase.client;

import java.io.IOException;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.client.AsyncConnection;
import org.apache.hadoop.hbase.client.ConnectionFactory;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A connection to one cluster. After an outage it takes no new users, and closes when the last is done: a ZooKeeper
 * that has come back without its data turns the old session away for good, and the client never starts another.
 */
final class SharedConnection {
    private static final Logger LOG = LoggerFactory.getLogger(SharedConnection.class);

    private final String address;
    private final CompletableFuture<AsyncConnection> connection;
    private final Set<Object> users = new HashSet<>();
    private boolean isRetired;
    private boolean isClosed;

    /** Connects on a thread of its own, so that one query's cancellation does not reach the others that wait. */
    SharedConnection(Configuration settings) {
        address = ClientSettings.address(settings).orElseThrow();
        connection = CompletableFuture.completedFuture(settings)
                .thenComposeAsync(ConnectionFactory::createAsyncConnection, SharedConnection::runAside);
    }

    private static void runAside(Runnable task) {
        Thread.ofPlatform().daemon().name("hbase-connection").start(task);
    }

    String address() {
        return address;
    }

    CompletableFuture<AsyncConnection> connection() {
        return connection;
    }

    /** False if another connection is needed. */
    synchronized boolean admit(Object user) {
        return !isRetired && !connection.isCompletedExceptionally() && users.add(user);
    }

    synchronized void release(Object user) {
        users.remove(user);
        closeIfUnused();
    }

    /** One that is still being made has no session yet, and gives up by itself. */
    void noteOutage() {
        if (connection.state() == Future.State.SUCCESS) {
            retire();
        }
    }

    synchronized void retire() {
        isRetired = true;
        closeIfUnused();
    }

    private void closeIfUnused() {
        if (isRetired && users.isEmpty() && !isClosed) {
            isClosed = true;
            var _ = connection.thenAcceptAsync(SharedConnection::closeQuietly, SharedConnection::runAside);
        }
    }

    private static void closeQuietly(AsyncConnection connection) {
        try {
            connection.close();
        } catch (IOException e) {
            LOG.warn("Cannot close a connection to HBase", e);
        }
    }
}
