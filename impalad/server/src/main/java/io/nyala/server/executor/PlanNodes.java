package io.nyala.server.executor;

import io.nyala.proto.PlanProto.Fragment;
import io.nyala.proto.PlanProto.PlanNode;
import java.util.ArrayList;
import java.util.List;

/** Finds things in a fragment's tree. */
public final class PlanNodes {
    private PlanNodes() {}

    /** All nodes of a fragment, parents first. */
    public static List<PlanNode> of(Fragment fragment) {
        List<PlanNode> nodes = new ArrayList<>(List.of(fragment.getRoot()));
        for (int i = 0; i < nodes.size(); i++) {
            nodes.addAll(nodes.get(i).getInputsList());
        }
        return nodes;
    }
}
