/**
 * The executors' half. A file group with logs is merged once, into the positions that its base file loses and the rows
 * that its logs bring. The base file is then read like any other.
 */
@NullMarked
package io.nyala.hudi.read;

import org.jspecify.annotations.NullMarked;
