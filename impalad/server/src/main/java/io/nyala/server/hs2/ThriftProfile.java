package io.nyala.server.hs2;

import io.nyala.server.profile.ExecSummary;
import io.nyala.server.profile.NodeReport;
import io.nyala.server.profile.PlanReport;
import io.nyala.server.profile.QueryReport;
import io.nyala.server.profile.QueryStatus;
import io.nyala.server.profile.Submission;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.DeflaterOutputStream;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TCompactProtocol;
import org.apache.thrift.transport.TIOStreamTransport;

/**
 * A profile as Impala's {@code TRuntimeProfileTree}, whose fields are in {@code RuntimeProfile.thrift}: the query, with
 * its summary and its hosts, and under each host its operators. The counters have Nyala's names.
 */
final class ThriftProfile {
    // Impala's units.
    private static final int COUNT = 0;
    private static final int BYTES = 3;
    private static final int NANOSECONDS = 5;

    private ThriftProfile() {}

    /** As in Impala's logs of profiles: Thrift's compact protocol, zlib and Base64. */
    static String archived(QueryReport report) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (DeflaterOutputStream zlib = new DeflaterOutputStream(bytes);
                BufferedOutputStream buffered = new BufferedOutputStream(zlib)) {
            of(report).write(new TCompactProtocol(new TIOStreamTransport(buffered)));
        } catch (IOException | TException e) {
            throw new IllegalStateException("memory cannot fail to be written", e);
        }
        return Base64.getEncoder().encodeToString(bytes.toByteArray());
    }

    static Struct of(QueryReport report) {
        List<PlanReport.HostReport> hosts = report.plan().map(PlanReport::hosts).orElse(List.of());
        List<Struct> nodes = new ArrayList<>();
        nodes.add(node("Query (id=" + report.status().id() + ")", 1 + hosts.size(), Map.of(), Map.of()));
        nodes.add(node(
                        "Summary",
                        0,
                        facts(report),
                        Map.of("ElapsedNanos", report.status().elapsed().toNanos()))
                .structs(9, List.of(timeline(report))));
        for (PlanReport.HostReport host : hosts) {
            List<Struct> operators = report.nodes().stream()
                    .flatMap(node -> node.instances().stream()
                            .filter(instance -> instance.host().equals(host.host()))
                            .map(instance -> operator(node, instance)))
                    .toList();
            nodes.add(node(
                    "Host " + host.host(), operators.size(), Map.of(), Map.of("PeakMemoryBytes", host.peakMemory())));
            nodes.addAll(operators);
        }
        return new Struct().structs(1, nodes).struct(2, ThriftSummary.of(report));
    }

    /** By Impala's names, which tools look for. */
    private static Map<String, String> facts(QueryReport report) {
        QueryStatus status = report.status();
        Submission asked = status.submission();
        Map<String, String> facts = new LinkedHashMap<>();
        facts.put("Session ID", asked.session());
        facts.put("Query Type", status.type());
        facts.put("Query State", status.state().name());
        facts.put(
                "Query Status",
                status.failure().map(QueryStatus.Failure::message).orElse("OK"));
        facts.put("User", asked.user());
        facts.put("Connected User", asked.connectedUser());
        facts.put("Network Address", asked.address());
        facts.put("Default Db", asked.database());
        facts.put("Sql Statement", asked.sql());
        status.admission().ifPresent(admission -> facts.put("Request Pool", admission.pool()));
        report.plan().ifPresent(plan -> {
            facts.put("Plan", String.join("\n", plan.explain()));
            facts.put("ExecSummary", String.join("\n", ExecSummary.lines(report)));
        });
        facts.put("Errors", String.join("\n", report.warnings()));
        return facts;
    }

    private static Struct timeline(QueryReport report) {
        return new Struct()
                .string(1, "Query Timeline")
                .longs(
                        2,
                        report.phases().stream()
                                .map(phase -> phase.end().toNanos())
                                .toList())
                .strings(
                        3,
                        report.phases().stream()
                                .map(phase -> phase.kind().label())
                                .toList());
    }

    private static Struct operator(NodeReport node, NodeReport.Instance instance) {
        Map<String, Long> counters = new TreeMap<>(instance.counters());
        counters.put("OutputRows", instance.rows());
        counters.put("BusyNanos", instance.busyNanos());
        counters.put("PeakMemoryBytes", instance.peakMemory());
        return node(node.title(), 0, Map.of(), counters).struct(12, new Struct().i32(1, node.id()));
    }

    private static Struct node(String name, int children, Map<String, String> facts, Map<String, Long> counters) {
        return new Struct()
                .string(1, name)
                .i32(2, children)
                .structs(
                        3,
                        counters.entrySet().stream().map(ThriftProfile::counter).toList())
                .i64(4, -1)
                .bool(5, true)
                .stringsByName(6, facts)
                .strings(7, facts.keySet())
                .setsByName(8, Map.of("", counters.keySet()));
    }

    private static Struct counter(Map.Entry<String, Long> counter) {
        return new Struct()
                .string(1, counter.getKey())
                .i32(2, unit(counter.getKey()))
                .i64(3, counter.getValue());
    }

    private static int unit(String counter) {
        if (counter.endsWith("Bytes")) {
            return BYTES;
        }
        return counter.endsWith("Nanos") ? NANOSECONDS : COUNT;
    }
}
