/**
 * The subscriber's side of statestore.proto. It hides restarts of the statestore by registering and publishing again.
 */
@NullMarked
package io.nyala.daemon.statestore;

import org.jspecify.annotations.NullMarked;
