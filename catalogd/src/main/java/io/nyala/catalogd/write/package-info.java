/** Makes the staged files of an INSERT part of their table, or leaves the table as it was. */
@NullMarked
package io.nyala.catalogd.write;

import org.jspecify.annotations.NullMarked;
