/**
 * Turns the counters that hosts report into the execution summary and the profile. Both are plain text for people.
 */
@NullMarked
package io.nyala.server.profile;

import org.jspecify.annotations.NullMarked;
