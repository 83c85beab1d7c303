/** Arrow Flight SQL: results as streams of Arrow's record batches, over gRPC. Sessions and statements are those of HiveServer2. */
@NullMarked
package io.nyala.server.flight;

import org.jspecify.annotations.NullMarked;
