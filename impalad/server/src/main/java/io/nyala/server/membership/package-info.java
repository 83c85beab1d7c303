/**
 * Which impalads are alive, as told by the statestore and corrected by what this coordinator has seen itself. The last
 * known state holds while the statestore is away.
 */
@NullMarked
package io.nyala.server.membership;

import org.jspecify.annotations.NullMarked;
