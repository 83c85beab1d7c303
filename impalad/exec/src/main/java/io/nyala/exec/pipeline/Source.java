package io.nyala.exec.pipeline;

/** The start of a pipeline, for one driver. Its calls come from one thread at a time, and never block. */
public interface Source extends AutoCloseable {
    /** Called once its fragment is whole, perhaps long before the first poll. It may start what takes long. */
    default void prepare() {}

    /** Does about a batch's worth of work. */
    Poll poll();

    /** Called once, also if the source has not finished or was never polled. */
    @Override
    default void close() {}
}
