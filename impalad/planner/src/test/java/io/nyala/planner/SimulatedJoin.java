package io.nyala.planner;

import static org.assertj.core.api.Assertions.assertThat;

import io.nyala.columns.Value;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.proto.PlanProto;
import io.nyala.proto.PlanProto.PlanNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** A join by nested loops. Its rows have the left columns, the right ones and a mark, whatever its kind. */
record SimulatedJoin(PlanNode node, List<List<Value>> left, List<List<Value>> right) {
    Stream<List<Value>> run() {
        return switch (node.getJoin().getKind()) {
            case INNER -> pairs();
            case LEFT_OUTER -> Stream.concat(pairs(), leftMarked(Value.FALSE));
            case RIGHT_OUTER -> Stream.concat(pairs(), rightMatched(false));
            case FULL_OUTER -> Stream.concat(pairs(), Stream.concat(leftMarked(Value.FALSE), rightMatched(false)));
            case LEFT_SEMI -> leftMarked(Value.TRUE);
            case LEFT_ANTI -> leftMarked(Value.FALSE);
            case RIGHT_SEMI -> rightMatched(true);
            case RIGHT_ANTI -> rightMatched(false);
            case LEFT_MARK -> left.stream().map(row -> combine(row, nulls(1), mark(row)));
            case LEFT_SINGLE -> {
                if (left.stream().anyMatch(row -> partners(row).count() > 1)) {
                    throw new NyalaException(ErrorCode.SUBQUERY_NOT_SCALAR, "two matches");
                }
                yield Stream.concat(pairs(), leftMarked(Value.FALSE));
            }
            case UNRECOGNIZED -> throw new AssertionError(node);
        };
    }

    private Stream<List<Value>> pairs() {
        return left.stream().flatMap(row -> partners(row).map(partner -> combine(row, partner, Value.NULL)));
    }

    private Stream<List<Value>> leftMarked(Value wanted) {
        return left.stream().filter(row -> mark(row).equals(wanted)).map(row -> combine(row, nulls(1), Value.NULL));
    }

    private Stream<List<Value>> rightMatched(boolean wanted) {
        return right.stream()
                .filter(row -> left.stream().anyMatch(partner -> matches(partner, row)) == wanted)
                .map(row -> combine(nulls(0), row, Value.NULL));
    }

    private Value mark(List<Value> row) {
        PlanProto.Join join = node.getJoin();
        if (!join.getNullAware()) {
            return RowEvaluator.truth(partners(row).findAny().isPresent());
        }
        assertThat(join.getKeysList()).hasSize(1);
        assertThat(join.getResidualList()).isEmpty();
        PlanProto.JoinKey key = join.getKeys(0);
        return RowEvaluator.in(
                row.get(key.getLeft()),
                right.stream().map(other -> other.get(key.getRight())).toList());
    }

    private Stream<List<Value>> partners(List<Value> row) {
        return right.stream().filter(partner -> matches(row, partner));
    }

    private boolean matches(List<Value> probe, List<Value> build) {
        for (PlanProto.JoinKey key : node.getJoin().getKeysList()) {
            Value value = probe.get(key.getLeft());
            if (!value.equals(build.get(key.getRight())) || (value.isNull() && !key.getNullSafe())) {
                return false;
            }
        }
        return new RowEvaluator(combine(probe, build, Value.NULL))
                .passes(node.getJoin().getResidualList());
    }

    private List<Value> nulls(int input) {
        return Collections.nCopies(node.getInputs(input).getOutputTypesCount(), Value.NULL);
    }

    private static List<Value> combine(List<Value> first, List<Value> second, Value mark) {
        List<Value> row = new ArrayList<>(first);
        row.addAll(second);
        row.add(mark);
        return row;
    }
}
