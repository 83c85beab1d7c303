package io.nyala.server.executor;

import static java.util.Objects.requireNonNull;

import io.nyala.columns.memory.MemoryTracker;
import io.nyala.exec.exchange.BatchSink;
import io.nyala.exec.exchange.Inbox;
import io.nyala.exec.filter.RuntimeFilter;
import io.nyala.exec.filter.RuntimeFilterBank;
import io.nyala.exec.fragment.FragmentContext;
import io.nyala.exec.fragment.FragmentInstance;
import io.nyala.exec.spill.ScratchFiles;
import io.nyala.exec.spill.Shelf;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.log.QueryTag;
import io.nyala.proto.ExecutorProto.Assignment;
import io.nyala.proto.ExecutorProto.Backend;
import io.nyala.proto.ExecutorProto.Report;
import io.nyala.proto.ExecutorProto.TransmitHeader;
import io.nyala.proto.PlanProto.Fragment;
import io.nyala.proto.PlanProto.PlanNode;
import io.nyala.server.exchange.BatchEncoder;
import io.nyala.server.exchange.ExchangeService;
import io.nyala.server.exchange.RemoteSink;
import io.nyala.server.membership.Backends;
import io.nyala.sql.DeepStack;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** All that one query has on one host: its fragment instances, inboxes, outgoing streams and memory. */
public final class QueryShare {
    private static final Logger log = LoggerFactory.getLogger(QueryShare.class);

    /** The way to the coordinator. Any thread may call it, and it must not block. */
    public interface Listener {
        /** This host's part of a GLOBAL runtime filter. */
        void filterBuilt(int filterId, RuntimeFilter part);

        /** Called at most once, and not for what a stop has caused. */
        void failed(NyalaException failure, OptionalInt unreachableHost);
    }

    private final LocalExecutor host;
    private final Assignment assignment;
    private final Listener listener;
    private final QueryLayout layout;
    private final MemoryTracker memory;
    private final ScratchFiles scratch;
    private final RuntimeFilterBank filters;
    private final Map<Integer, Inbox> inboxesByNode = new HashMap<>();
    private final Map<Integer, Inbox> inboxesBySender = new HashMap<>();
    private final Map<Integer, List<BatchSink>> readersOfShared = new HashMap<>();
    private final List<TimedInstance> instances = new CopyOnWriteArrayList<>();
    private final List<RemoteSink> remoteSinks = new ArrayList<>();
    private final AtomicBoolean ending = new AtomicBoolean();
    private final CompletableFuture<@Nullable Void> released = new CompletableFuture<>();
    private final long origin = System.nanoTime();
    private final QueryTag tag;
    private volatile @Nullable Report last;
    private boolean stopped;

    public QueryShare(LocalExecutor host, Assignment assignment, Listener listener) {
        this.host = host;
        this.assignment = assignment;
        this.listener = listener;
        tag = new QueryTag(assignment.getQueryId());
        layout = new QueryLayout(assignment);
        memory = host.queryMemory(assignment);
        scratch = host.newScratchFiles(assignment.getOptions());
        filters = new RuntimeFilterBank(listener::filterBuilt);
    }

    /** Starts all instances. A failure goes to the listener. Only a coordinator has a sink for the {@code result}. */
    public synchronized void start(@Nullable BatchSink result) {
        if (stopped) {
            return;
        }
        try (QueryTag.Scope _ = tag.enter()) {
            log.debug("Starting the fragments of {}", assignment.getExecutionId());
            List<Fragment> fragments = layout.localFragments();
            fragments.stream().flatMap(QueryLayout::exchanges).forEach(this::openInbox);
            host.exchange()
                    .register(
                            assignment.getExecutionId(),
                            new ExchangeService.Destination(Map.copyOf(inboxesBySender), this::fail));
            // Compiling a plan recurses as deep as its expressions nest.
            DeepStack.call(() ->
                    fragments.stream().map(fragment -> launch(fragment, result)).toList());
        } catch (RuntimeException | Error e) {
            fail(e);
        }
    }

    public void deliverFilter(int filterId, RuntimeFilter filter) {
        filters.deliver(filterId, filter);
    }

    public QueryTag tag() {
        return tag;
    }

    /** The counters so far. */
    public Report report() {
        Report known = last;
        if (known != null) {
            return known;
        }
        Report.Builder report = Report.newBuilder().setPeakMemory(memory.peak());
        instances.forEach(instance -> instance.addTo(report));
        return report.build();
    }

    /** Stops what still runs, after waiting for a start that is under way. The future completes when all is freed. */
    public CompletableFuture<?> stop() {
        ending.set(true);
        synchronized (this) {
            if (stopped) {
                return released;
            }
            stopped = true;
        }
        // The streams go first: an instance that ends early must not tell another host that it has sent all rows.
        remoteSinks.forEach(RemoteSink::abort);
        instances.forEach(timed -> timed.instance().cancel());
        inboxesByNode.values().forEach(Inbox::close);
        var _ = CompletableFuture.allOf(
                        instances.stream().map(TimedInstance::ended).toArray(CompletableFuture<?>[]::new))
                .whenComplete((_, _) -> {
                    memory.close();
                    scratch.close();
                    host.exchange().unregister(assignment.getExecutionId());
                    try {
                        Report all = report();
                        last = all;
                        host.work().add(all.getNodesList());
                    } finally {
                        released.complete(null);
                    }
                });
        return released;
    }

    private void openInbox(PlanNode exchange) {
        Fragment sender = assignment.getFragments(exchange.getExchange().getSourceFragment());
        MemoryTracker account = memory.child("exchange " + exchange.getId());
        Inbox inbox;
        if (sender.getOutput() == Fragment.Output.SHARED) {
            inbox = Inbox.spooling(
                    new Shelf(account, scratch, assignment.getOptions().getForceSpilling(), _ -> {}), Long.MAX_VALUE);
            readersOfShared
                    .computeIfAbsent(sender.getId(), _ -> new ArrayList<>())
                    .add(inbox);
        } else {
            inbox = new Inbox(layout.instanceCount(sender), account);
            inboxesBySender.put(sender.getId(), inbox);
        }
        inboxesByNode.put(exchange.getId(), inbox);
    }

    private Inbox inboxFrom(int senderId) {
        return requireNonNull(inboxesBySender.get(senderId));
    }

    private List<BatchSink> openSinks(Fragment sender) {
        TransmitHeader header = TransmitHeader.newBuilder()
                .setExecutionId(assignment.getExecutionId())
                .setSourceFragment(sender.getId())
                .build();
        BatchEncoder encoder = new BatchEncoder();
        return layout.receivers(sender)
                .<BatchSink>mapToObj(receiver -> receiver == assignment.getSelf()
                        ? inboxFrom(sender.getId())
                        : openStream(receiver, header, encoder))
                .toList();
    }

    private RemoteSink openStream(int receiver, TransmitHeader header, BatchEncoder encoder) {
        Backend peer = assignment.getHosts(receiver);
        RemoteSink sink = RemoteSink.open(host.channelTo(peer), header, encoder, status -> {
            if (ending.compareAndSet(false, true)) {
                String detail = "%s could not send rows to %s: %s"
                        .formatted(
                                Backends.name(self()),
                                Backends.name(peer),
                                status.asException().getMessage());
                listener.failed(new NyalaException(ErrorCode.EXECUTOR_LOST, detail), OptionalInt.of(receiver));
            }
        });
        remoteSinks.add(sink);
        return sink;
    }

    private FragmentInstance launch(Fragment fragment, @Nullable BatchSink result) {
        List<BatchSink> sinks = switch (fragment.getOutput()) {
            case RESULT -> List.of(requireNonNull(result));
            case SHARED -> requireNonNull(readersOfShared.get(fragment.getId()));
            case BROADCAST, PARTITIONED, UNRECOGNIZED -> openSinks(fragment);
        };
        Map<Integer, Inbox> inboxes = QueryLayout.exchanges(fragment)
                .collect(Collectors.toMap(PlanNode::getId, node -> requireNonNull(inboxesByNode.get(node.getId()))));
        FragmentContext context = new FragmentContext(
                fragment,
                assignment.getScanRangesMap(),
                assignment.getOptions(),
                memory,
                scratch,
                inboxes,
                sinks,
                filters);
        TimedInstance timed = TimedInstance.start(fragment.getId(), origin, () -> host.launch(context));
        FragmentInstance instance = timed.instance();
        instances.add(timed);
        var _ = instance.done().whenComplete((_, failure) -> {
            if (failure != null) {
                fail(failure);
            }
        });
        return instance;
    }

    private Backend self() {
        return assignment.getHosts(assignment.getSelf());
    }

    private void fail(Throwable cause) {
        if (ending.compareAndSet(false, true)) {
            NyalaException failure = NyalaException.from(cause);
            try (QueryTag.Scope _ = tag.enter()) {
                switch (failure.code().kind()) {
                    case INTERNAL -> log.error("This host's share has failed", failure);
                    case EXTERNAL, CLUSTER -> log.warn("This host's share has failed: {}", failure.getMessage());
                    case USER -> log.debug("This host's share has failed: {}", failure.getMessage());
                }
            }
            listener.failed(failure, OptionalInt.empty());
        }
    }
}
