package io.nyala.exec.join;

import io.nyala.exec.pipeline.OperatorContext;
import io.nyala.metadata.type.SqlType;
import io.nyala.proto.PlanProto;
import java.util.List;

/** What a join node is to do. */
record JoinSpec(PlanProto.Join node, List<SqlType> leftTypes, List<SqlType> rightTypes, OperatorContext context) {
    JoinRules rules() {
        return JoinRules.of(node.getKind());
    }

    int[] leftKeys() {
        return node.getKeysList().stream().mapToInt(PlanProto.JoinKey::getLeft).toArray();
    }

    int[] rightKeys() {
        return node.getKeysList().stream().mapToInt(PlanProto.JoinKey::getRight).toArray();
    }
}
