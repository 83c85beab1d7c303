package io.nyala.exec.pipeline;

/** A source, operator or sink, with the plan node that its time and rows count toward. */
public record Stage<T>(OperatorContext node, T worker) {}
