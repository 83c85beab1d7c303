/**
 * Turns batches into files. An encoder runs on a worker thread and writes into a {@link
 * io.nyala.storage.write.StagedFile}, which does all the waiting elsewhere.
 */
@NullMarked
package io.nyala.storage.write;

import org.jspecify.annotations.NullMarked;
