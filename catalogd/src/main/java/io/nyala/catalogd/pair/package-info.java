/** Which of two catalogds is the active one, and what keeps the other from changing anything. */
@NullMarked
package io.nyala.catalogd.pair;

import org.jspecify.annotations.NullMarked;
