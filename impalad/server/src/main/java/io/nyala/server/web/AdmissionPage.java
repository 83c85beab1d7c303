package io.nyala.server.web;

import io.nyala.daemon.web.Page;
import io.nyala.daemon.web.Visit;
import io.nyala.daemon.web.view.Cell;
import io.nyala.daemon.web.view.Quantities;
import io.nyala.daemon.web.view.Table;
import io.nyala.daemon.web.view.View;
import io.nyala.server.admission.AdmissionController;
import io.nyala.server.admission.PoolStatus;
import io.nyala.server.admission.Pools;
import io.nyala.server.profile.QueryStatus;
import java.util.List;
import java.util.function.LongFunction;
import java.util.function.Predicate;

/** The pools with their limits and their use, and this coordinator's queries in them. */
record AdmissionPage(Pools pools, AdmissionController controller, VisibleQueries queries) implements Page {
    @Override
    public View answer(Visit visit) {
        String only = visit.parameter("pool_name");
        Predicate<String> isWanted = pool -> !pool.isEmpty() && (only.isEmpty() || pool.equals(only));
        List<PoolStatus> statuses = controller.statuses(pools).stream()
                .filter(status -> isWanted.test(status.pool().name()))
                .toList();
        List<QueryStatus> placed = queries.running(visit).stream()
                .filter(query -> isWanted.test(QueryCells.pool(query)))
                .toList();
        return new View("Admission")
                .lead("The limits of a pool hold for all coordinators together.")
                .using("query.css")
                .filtered("Filter pools and queries")
                .liveEvery(1)
                .add(new Table<>("resource_pools", statuses)
                        .column("pool_name", "Pool", one -> Cell.code(one.pool().name()))
                        .column(
                                "agg_num_running",
                                "Running",
                                one -> use(one.running(), one.pool().maxRunning(), Quantities::exact))
                        .column(
                                "agg_num_queued",
                                "Queued",
                                one -> use(one.queued(), one.pool().maxQueued(), Quantities::exact))
                        .column(
                                "agg_mem_admitted",
                                "Memory admitted",
                                one -> use(one.memory(), one.pool().maxMemory(), Quantities::bytes))
                        .column(
                                "pool_queue_timeout",
                                "Queue timeout",
                                one -> Cell.duration(one.pool().queueTimeout()))
                        .column(
                                "min_query_mem_limit",
                                "Least memory of a query",
                                one -> bound(one.pool().bounds().minMemory()))
                        .column(
                                "max_query_mem_limit",
                                "Most memory of a query",
                                one -> bound(one.pool().bounds().maxMemory()))
                        .field("pool_max_requests", one -> one.pool().maxRunning())
                        .field("pool_max_queued", one -> one.pool().maxQueued())
                        .field("pool_max_mem_resources", one -> one.pool().maxMemory())
                        .whenEmpty("There is no such pool."))
                .add(new Table<>("queries", placed)
                        .column("state", "State", QueryCells::state)
                        .column("stmt", "Statement", QueriesPage::statement)
                        .column("resource_pool", "Pool", query -> Cell.text(QueryCells.pool(query)))
                        .column(
                                "effective_user",
                                "User",
                                query -> Cell.textIfAny(query.submission().user()))
                        .column(
                                "waited_ms",
                                "Waited",
                                query -> Cell.duration(
                                        query.admission().orElseThrow().waited()))
                        .column(
                                "host_memory",
                                "Memory on each host",
                                query -> bound(query.admission().orElseThrow().hostMemory()))
                        .actions(QueryCells::cancel)
                        .field("query_id", query -> query.id())
                        .field("queued_reason", QueryCells::obstacle)
                        .identifiedBy(query -> query.id())
                        .whenEmpty("No query runs or waits.")
                        .titled("Queries of this coordinator"));
    }

    private static Cell use(long used, long limit, LongFunction<String> unit) {
        return limit < 0
                ? Cell.quantity(used, unit.apply(used))
                : Cell.bar(
                        limit == 0 ? 1 : (double) used / (double) limit,
                        Cell.quantity(used, unit.apply(used) + " of " + unit.apply(limit)));
    }

    private static Cell bound(long bytes) {
        return bytes > 0 ? Cell.bytes(bytes) : Cell.quantity(0, "–");
    }
}
