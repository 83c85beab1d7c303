/**
 * The statestore daemon, which relays topics among the other daemons and notices when one of them fails. Its protocol
 * is explained in statestore.proto.
 */
@NullMarked
package io.nyala.statestored;

import org.jspecify.annotations.NullMarked;
