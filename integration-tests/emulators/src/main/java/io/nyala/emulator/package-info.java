/** Cloud stores on loopback, for the vendors' real connectors to talk to. */
@NullMarked
package io.nyala.emulator;

import org.jspecify.annotations.NullMarked;
