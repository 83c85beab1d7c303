/** The rules by which a profile explains itself. Each looks at a report alone, and says nothing of what is too small to matter. */
@NullMarked
package io.nyala.server.profile.finding;

import org.jspecify.annotations.NullMarked;
