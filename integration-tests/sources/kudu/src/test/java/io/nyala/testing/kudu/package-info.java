/** Tests of Kudu tables, on a cluster beside real Kudu servers. */
@NullMarked
package io.nyala.testing.kudu;

import org.jspecify.annotations.NullMarked;
