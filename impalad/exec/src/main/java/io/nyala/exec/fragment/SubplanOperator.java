package io.nyala.exec.fragment;

import io.nyala.columns.Batch;
import io.nyala.columns.LongVector;
import io.nyala.columns.Vector;
import io.nyala.columns.VectorSelector;
import io.nyala.exec.expression.Projector;
import io.nyala.exec.pipeline.Operator;
import io.nyala.exec.pipeline.OperatorContext;
import io.nyala.exec.pipeline.PaddedSelector;
import io.nyala.exec.pipeline.Positions;
import io.nyala.proto.PlanProto;
import java.util.Arrays;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs a subplan's body for each batch, and sets each of its rows beside the input row that it is for. */
final class SubplanOperator implements Operator {

    private final Function<Batch, SubplanRun> runs;
    private final Projector parameters;
    private final int[] outputs;
    private final PaddedSelector[] selectors;
    private final VectorSelector flattener = new VectorSelector();
    private long[] identities = new long[0];
    private int[] parents = new int[0];
    private Batch input = NOTHING_YET;
    private @Nullable SubplanRun run;

    /** @param runs sets up the body over the identities and parameters of some rows */
    SubplanOperator(PlanProto.Subplan node, OperatorContext context, Function<Batch, SubplanRun> runs) {
        this.runs = runs;
        parameters = Projector.of(node.getParametersList(), context.memory(), context.functionWarnings());
        outputs = Positions.of(node.getOutputsList());
        selectors = context.outputTypes().stream().map(PaddedSelector::new).toArray(PaddedSelector[]::new);
    }

    @Override
    public void push(Batch batch) {
        if (identities.length < batch.size()) {
            identities = new long[batch.size()];
            Arrays.setAll(identities, row -> row);
        }
        Vector[] values = parameters.project(batch).columns();
        Vector[] columns = new Vector[1 + values.length];
        columns[0] = new LongVector(identities, null, batch.size());
        System.arraycopy(values, 0, columns, 1, values.length);
        input = batch;
        run = runs.apply(new Batch(columns, batch.size()));
    }

    @Override
    public @Nullable Batch pull() {
        if (run == null) {
            return null;
        }
        if (run.isFinished()) {
            run.close();
            run = null;
            return null;
        }
        Batch rows = run.step();
        return rows == null ? NOTHING_YET : besideParents(rows);
    }

    private Batch besideParents(Batch rows) {
        LongVector owners = (LongVector) flattener.flatten(rows.column(0));
        parents = Positions.roomFor(parents, rows.size());
        for (int i = 0; i < rows.size(); i++) {
            parents[i] = owners.isNull(i) ? PaddedSelector.NO_ROW : (int) owners.values()[i];
        }
        Vector[] columns = new Vector[outputs.length];
        for (int i = 0; i < columns.length; i++) {
            columns[i] = outputs[i] < input.width()
                    ? selectors[i].select(input.column(outputs[i]), parents, rows.size())
                    : rows.column(1 + outputs[i] - input.width());
        }
        return new Batch(columns, rows.size());
    }
}
