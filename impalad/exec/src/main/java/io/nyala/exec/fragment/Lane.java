package io.nyala.exec.fragment;

import io.nyala.exec.pipeline.Operator;
import io.nyala.exec.pipeline.OperatorContext;
import io.nyala.exec.pipeline.Source;
import io.nyala.exec.pipeline.Stage;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * A driver in the making: a source and the operators so far.
 *
 * @param prerequisites what must have happened before it may run
 */
record Lane(Stage<Source> source, List<Stage<Operator>> operators, List<CompletableFuture<?>> prerequisites) {
    static Lane from(OperatorContext node, Source source) {
        return new Lane(new Stage<>(node, source), new ArrayList<>(), new ArrayList<>());
    }
}
