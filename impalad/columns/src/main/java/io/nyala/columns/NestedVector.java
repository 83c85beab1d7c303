package io.nyala.columns;

/** A vector whose values are made of those of other vectors. It can be selected, copied and sent, but is never a key. */
public sealed interface NestedVector extends FlatVector permits ListVector, StructVector {}
