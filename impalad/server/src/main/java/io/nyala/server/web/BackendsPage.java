package io.nyala.server.web;

import io.nyala.daemon.web.Page;
import io.nyala.daemon.web.Visit;
import io.nyala.daemon.web.view.Cell;
import io.nyala.daemon.web.view.Facts;
import io.nyala.daemon.web.view.Table;
import io.nyala.daemon.web.view.Tone;
import io.nyala.daemon.web.view.View;
import io.nyala.proto.ExecutorProto.Backend;
import io.nyala.server.membership.Backends;
import io.nyala.server.membership.ExecutorGroup;
import io.nyala.server.membership.Membership;
import java.util.List;

/** The impalads that this one knows of. */
record BackendsPage(Membership membership) implements Page {
    @Override
    public View answer(Visit visit) {
        List<Backend> members = membership.members();
        return new View("Back ends")
                .lead("The impalads of the cluster, as this one knows them.")
                .filtered("Filter back ends")
                .liveEvery(2)
                .field(
                        "num_active_backends",
                        members.stream().filter(this::isActive).count())
                .field(
                        "num_quiescing_backends",
                        members.stream().filter(Backend::getIsShuttingDown).count())
                .field(
                        "num_blacklisted_backends",
                        members.stream().filter(membership::isBlacklisted).count())
                .add(capacity())
                .add(new Table<>("backends", members)
                        .column("address", "Address", this::address)
                        .column("state", "State", this::state)
                        .column("roles", "Roles", member -> Cell.text(roles(member)))
                        .column(
                                "executor_groups",
                                "Group",
                                member -> member.getIsExecutor()
                                        ? Cell.text(ExecutorGroup.nameOf(member))
                                        : Cell.NONE.inJson(""))
                        .column("threads", "Threads", member -> Cell.number(member.getThreads()))
                        .column("mem_limit_bytes", "Memory for queries", member -> Cell.bytes(member.getMemoryLimit()))
                        .field("krpc_address", Backends::name)
                        .field("backend_id", Backend::getIncarnation)
                        .field("is_coordinator", Backend::getIsCoordinator)
                        .field("is_executor", Backend::getIsExecutor)
                        .field("is_quiescing", Backend::getIsShuttingDown)
                        .field("is_blacklisted", membership::isBlacklisted)
                        .field("is_active", this::isActive)
                        .identifiedBy(Backends::name));
    }

    Facts capacity() {
        List<Backend> executors = membership.executors();
        return Facts.tiles()
                .add("num_executors", "Executors in use", Cell.number(executors.size()))
                .add(
                        "num_coordinators",
                        "Coordinators",
                        Cell.number(membership.members().stream()
                                .filter(Backend::getIsCoordinator)
                                .count()))
                .add(
                        "total_threads",
                        "Threads for queries",
                        Cell.number(executors.stream()
                                .mapToLong(Backend::getThreads)
                                .sum()))
                .add(
                        "total_memory",
                        "Memory for queries",
                        Cell.bytes(executors.stream()
                                .mapToLong(Backend::getMemoryLimit)
                                .sum()));
    }

    private Cell address(Backend member) {
        boolean isSelf = member.getIncarnation().equals(membership.self().getIncarnation());
        return Cell.code(Backends.name(member)).over(Cell.text(isSelf ? "This daemon" : ""));
    }

    private boolean isActive(Backend member) {
        return !member.getIsShuttingDown() && !membership.isBlacklisted(member);
    }

    private Cell state(Backend member) {
        if (member.getIsShuttingDown()) {
            return Cell.badge("Shutting down", Tone.WARNING);
        }
        return membership.isBlacklisted(member)
                ? Cell.badge("Out of reach", Tone.BAD)
                : Cell.badge("Active", Tone.GOOD);
    }

    private static String roles(Backend member) {
        if (member.getIsCoordinator() && member.getIsExecutor()) {
            return "Coordinator and executor";
        }
        return member.getIsCoordinator() ? "Coordinator" : "Executor";
    }
}
