/** catalogd's half of the Kudu source: schemas, DDL, reports, and the division of a scan into tablets. */
@NullMarked
package io.nyala.kudu.catalog;

import org.jspecify.annotations.NullMarked;
