/**
 * Follows each statement from its text to its end, and keeps the latest that have ended. A statement itself only notes
 * times and counts: reports are made for whoever asks.
 */
@NullMarked
package io.nyala.server.history;

import org.jspecify.annotations.NullMarked;
