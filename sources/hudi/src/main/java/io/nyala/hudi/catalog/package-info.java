/** catalogd's half: timelines, partitions, and the files of each snapshot. */
@NullMarked
package io.nyala.hudi.catalog;

import org.jspecify.annotations.NullMarked;
