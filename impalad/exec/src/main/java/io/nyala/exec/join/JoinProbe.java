package io.nyala.exec.join;

import io.nyala.columns.Batch;
import io.nyala.columns.BatchSelector;
import io.nyala.columns.LongVector;
import io.nyala.exec.join.JoinColumns.Side;
import io.nyala.exec.join.JoinRules.Alone;
import io.nyala.exec.keys.KeyIndex;
import io.nyala.exec.pipeline.Countdown;
import io.nyala.exec.pipeline.Operator;
import io.nyala.exec.pipeline.OperatorContext;
import io.nyala.exec.pipeline.Positions;
import io.nyala.functions.aggregate.SubqueryErrors;
import io.nyala.metadata.type.SqlType;
import io.nyala.proto.PlanProto;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Looks left rows up in the right side. For each batch it puts out the pairs and then the left rows that go out alone.
 * The last driver to finish puts out the right rows that do.
 */
final class JoinProbe implements Operator {

    private final PlanProto.Join node;
    private final JoinRules rules;
    private final JoinTable table;
    private final @Nullable EarlierMatches earlier;
    private final Countdown probers;
    private final int batchSize;
    private final int[] keyColumns;
    private final BatchSelector keyFlattener;
    private final @Nullable Residual residual;
    private final JoinColumns output;
    private final Pairs pairs;

    private KeyIndex.@Nullable Finder finder;
    private @Nullable Batch input;
    private int[] keyIds = new int[0];
    private boolean[] leftMatched = new boolean[0];
    private int[] chosen = new int[0];
    private int nextRightRow = Integer.MAX_VALUE;

    /** @param earlier if the table is only one of several that the same left rows are looked up in */
    JoinProbe(JoinSpec spec, JoinTable table, Countdown probers, @Nullable EarlierMatches earlier) {
        this.table = table;
        this.probers = probers;
        this.earlier = earlier;
        OperatorContext context = spec.context();
        List<SqlType> leftTypes = spec.leftTypes();
        List<SqlType> rightTypes = spec.rightTypes();
        node = spec.node();
        rules = spec.rules();
        batchSize = context.batchSize();
        keyColumns = spec.leftKeys();
        keyFlattener = new BatchSelector(keyColumns.length);
        residual = node.getResidualCount() == 0
                ? null
                : new Residual(
                        node.getResidualList(), leftTypes, rightTypes, context.memory(), context.functionWarnings());
        output = new JoinColumns(Positions.of(node.getOutputsList()), leftTypes, rightTypes);
        pairs = new Pairs(batchSize);
    }

    private JoinIndex index() {
        return table.index();
    }

    @Override
    public boolean isSatisfied() {
        return rules.keepsUnmatchedLeft()
                ? node.getNullAware()
                        && rules.left() == Alone.UNMATCHED
                        && table.whole().hasNullKey()
                : index().keys().size() == 0;
    }

    @Override
    public void push(Batch batch) {
        if (finder == null) {
            finder = index().keys().newFinder();
        }
        int rows = batch.size();
        input = batch;
        keyIds = Positions.roomFor(keyIds, rows);
        finder.find(keyFlattener.flatten(batch.project(keyColumns)), rows, keyIds);
        boolean needsPairs = rules.pairs() || residual != null;
        if (rules.left() != Alone.NONE) {
            leftMatched = leftMatched.length >= rows ? leftMatched : new boolean[keyIds.length];
            for (int row = 0; row < rows; row++) {
                leftMatched[row] = !needsPairs && keyIds[row] != KeyIndex.ABSENT;
            }
        }
        pairs.start(needsPairs ? rows : 0);
        if (!needsPairs && rules.right() != Alone.NONE) {
            markRightByKey(rows);
        }
    }

    private void markRightByKey(int rows) {
        JoinIndex index = index();
        int[] rowsByKey = index.rowsByKey();
        boolean[] matched = table.matched();
        for (int row = 0; row < rows; row++) {
            int key = keyIds[row];
            if (key != KeyIndex.ABSENT && !matched[rowsByKey[index.firstOf(key)]]) {
                for (int i = index.firstOf(key); i < index.firstOf(key + 1); i++) {
                    matched[rowsByKey[i]] = true;
                }
            }
        }
    }

    @Override
    public @Nullable Batch pull() {
        Batch left = input;
        if (left == null) {
            return nextRightRow < index().rows().size() ? nextRightRows() : null;
        }
        if (pairs.hasMore()) {
            return nextPairs(left);
        }
        input = null;
        if (earlier != null && rules.left() != Alone.NONE && !earlier.settle(leftMatched, left.size())) {
            return null;
        }
        return switch (rules.left()) {
            case NONE -> null;
            case MATCHED, UNMATCHED -> leftRows(left);
            case ALL -> output.assemble(new Side(left, null), null, marks(left), left.size());
        };
    }

    private Batch nextPairs(Batch left) {
        Batch right = index().rows();
        pairs.advance(keyIds, index());
        if (residual != null && pairs.count() > 0) {
            residual.filter(pairs, left, right);
        }
        if (rules.left() != Alone.NONE) {
            markLeft();
        }
        if (rules.right() != Alone.NONE) {
            markRight();
        }
        return rules.pairs() ? pairs.assemble(output, left, right) : NOTHING_YET;
    }

    private void markLeft() {
        boolean single = node.getKind() == PlanProto.Join.Kind.LEFT_SINGLE;
        for (int i = 0; i < pairs.count(); i++) {
            int row = pairs.left()[i];
            if (single && leftMatched[row]) {
                throw SubqueryErrors.notScalar();
            }
            leftMatched[row] = true;
            if (!rules.pairs()) {
                // One match settles the row.
                keyIds[row] = KeyIndex.ABSENT;
            }
        }
    }

    private void markRight() {
        boolean[] matched = table.matched();
        for (int i = 0; i < pairs.count(); i++) {
            // Read first, so that threads go on sharing the cache line.
            if (!matched[pairs.right()[i]]) {
                matched[pairs.right()[i]] = true;
            }
        }
    }

    private Batch leftRows(Batch left) {
        boolean wanted = rules.left() == Alone.MATCHED;
        chosen = Positions.roomFor(chosen, left.size());
        int count = 0;
        for (int row = 0; row < left.size(); row++) {
            chosen[count] = row;
            count += leftMatched[row] == wanted && !(node.getNullAware() && isUnknown(left, row)) ? 1 : 0;
        }
        return output.assemble(new Side(left, count == left.size() ? null : chosen), null, null, count);
    }

    private LongVector marks(Batch left) {
        long[] marks = new long[left.size()];
        boolean[] unknown = node.getNullAware() ? new boolean[left.size()] : null;
        for (int row = 0; row < marks.length; row++) {
            marks[row] = leftMatched[row] ? 1 : 0;
            if (unknown != null) {
                unknown[row] = isUnknown(left, row);
            }
        }
        return new LongVector(marks, unknown, marks.length);
    }

    /** Whether IN gives NULL for this row. */
    private boolean isUnknown(Batch left, int row) {
        return !leftMatched[row]
                && !table.whole().isEmpty()
                && (table.whole().hasNullKey() || left.column(keyColumns[0]).isNull(row));
    }

    @Override
    public void finish() {
        if (probers.finish() && rules.right() != Alone.NONE) {
            nextRightRow = 0;
        }
    }

    private Batch nextRightRows() {
        boolean[] matched = table.matched();
        boolean wanted = rules.right() == Alone.MATCHED;
        chosen = Positions.roomFor(chosen, batchSize);
        int count = 0;
        for (; nextRightRow < matched.length && count < batchSize; nextRightRow++) {
            chosen[count] = nextRightRow;
            count += matched[nextRightRow] == wanted ? 1 : 0;
        }
        return output.assemble(null, new Side(index().rows(), chosen), null, count);
    }
}
