/**
 * Pipelines and the threads that run them. A driver pushes batches from a source through operators into a sink,
 * for one time slice at a time. Nothing here blocks a thread: what must wait returns a future.
 */
@NullMarked
package io.nyala.exec.pipeline;

import org.jspecify.annotations.NullMarked;
