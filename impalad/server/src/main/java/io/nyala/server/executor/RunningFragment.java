package io.nyala.server.executor;

import io.nyala.proto.PlanProto.NodeProfile;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/**
 * A fragment instance that has been started.
 *
 * @param done completes when the instance has stopped using its threads and memory, and fails if the instance does
 */
public record RunningFragment(CompletableFuture<?> done, Runnable canceller, Supplier<List<NodeProfile>> counters) {}
