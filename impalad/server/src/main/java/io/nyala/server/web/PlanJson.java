package io.nyala.server.web;

import io.nyala.server.profile.NodeReport;
import io.nyala.server.profile.PlanReport;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A plan in the form of Impala's {@code plan_json}: a tree for each fragment, whose root names the exchange that it feeds. */
record PlanJson(PlanReport plan) {
    List<Map<String, Object>> fragments() {
        Map<Integer, Map<String, Object>> roots = new LinkedHashMap<>();
        roots.put(plan.nodes().getFirst().id(), tree(plan.nodes().getFirst()));
        for (NodeReport node : plan.nodes()) {
            node.inputs().stream()
                    .map(plan::node)
                    .filter(input -> input.fragment() != node.fragment())
                    .forEach(input -> roots.computeIfAbsent(input.id(), _ -> tree(input))
                            .putIfAbsent("data_stream_target", node.title()));
        }
        return List.copyOf(roots.values());
    }

    private Map<String, Object> tree(NodeReport node) {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("node_id", node.id());
        json.put("label", node.title());
        json.put("label_detail", node.detail());
        json.put("output_card", node.distinctRows());
        json.put("estimated_card", node.estimatedRows());
        json.put("num_instances", node.instances().size());
        json.put("is_broadcast", node.isBroadcast());
        json.put("is_on_hot_path", node.onHotPath());
        json.put("max_time_val", node.maxNanos());
        json.put("total_time_val", node.totalNanos());
        json.put("peak_mem", node.peakMemory());
        json.put(
                "children",
                node.inputs().stream()
                        .map(plan::node)
                        .filter(input -> input.fragment() == node.fragment())
                        .map(this::tree)
                        .toList());
        return json;
    }
}
