package io.nyala.exec.stream;

import io.nyala.columns.Batch;

/** Does nothing but give the rows of a union a node to be counted in. */
public final class PassThrough extends MappingOperator {
    @Override
    Batch map(Batch input) {
        return input;
    }
}
