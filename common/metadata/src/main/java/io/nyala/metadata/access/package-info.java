/** The policy of authorisation, and what it lets a user do. Coordinators and catalogd decide by the same rules. */
@NullMarked
package io.nyala.metadata.access;

import org.jspecify.annotations.NullMarked;
