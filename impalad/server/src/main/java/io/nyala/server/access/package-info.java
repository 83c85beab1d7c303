/** Decides what each user may do and see, by the policy that catalogd keeps. */
@NullMarked
package io.nyala.server.access;

import org.jspecify.annotations.NullMarked;
