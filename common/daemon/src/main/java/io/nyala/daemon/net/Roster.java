package io.nyala.daemon.net;

import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The connections of one port, and the choice of which gives way when there are too many. */
public final class Roster<M extends Roster.Member> {
    public interface Member {
        /** Whether the daemon is working for it, rather than waiting for it. */
        boolean isBusy();

        /** The {@link System#nanoTime} of its last sign of use. */
        long lastUseNanos();

        /** Closes it without blocking. */
        void abort();
    }

    private final Capacity capacity;
    private final Set<M> newcomers = new LinkedHashSet<>();
    private final Set<M> clients = new HashSet<>();

    public Roster(Capacity capacity) {
        this.capacity = capacity;
    }

    /** Takes a new connection, if need be in place of the oldest newcomer. */
    public synchronized void add(M newcomer) {
        if (newcomers.size() >= capacity.newcomers()) {
            evict(newcomers.stream()
                    .filter(member -> !member.isBusy())
                    .findFirst()
                    .orElseGet(() -> newcomers.iterator().next()));
        }
        newcomers.add(newcomer);
    }

    /** Makes a newcomer a client, if need be in place of the quietest. False if all are busy, or if it has gone. */
    public synchronized boolean promote(M member) {
        if (!newcomers.contains(member)) {
            return clients.contains(member);
        }
        if (clients.size() >= capacity.clients()) {
            long now = System.nanoTime();
            Optional<M> quietest = clients.stream()
                    .filter(client -> !client.isBusy())
                    .min(Comparator.comparingLong(client -> client.lastUseNanos() - now));
            if (quietest.isEmpty()) {
                return false;
            }
            evict(quietest.get());
        }
        newcomers.remove(member);
        return clients.add(member);
    }

    private void evict(M member) {
        remove(member);
        member.abort();
    }

    public synchronized void remove(M member) {
        newcomers.remove(member);
        clients.remove(member);
    }

    public synchronized int size() {
        return newcomers.size() + clients.size();
    }

    public synchronized List<M> members() {
        return Stream.concat(newcomers.stream(), clients.stream()).toList();
    }
}
