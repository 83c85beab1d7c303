/** What an operator does to a running impalad: killing a query, and shutting it down without failing any. */
@NullMarked
package io.nyala.server.control;

import org.jspecify.annotations.NullMarked;
