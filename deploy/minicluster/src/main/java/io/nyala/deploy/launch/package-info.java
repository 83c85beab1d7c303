/**
 * Turns a built source tree into the command lines of its programs: class path, JVM options and heap. The minicluster
 * and the foreground commands of {@code bin/nyala} share it.
 */
@NullMarked
package io.nyala.deploy.launch;

import org.jspecify.annotations.NullMarked;
