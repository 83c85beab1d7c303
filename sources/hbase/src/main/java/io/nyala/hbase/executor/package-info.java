/** The executors' half: it reads regions into vectors, and writes rows as cells. */
@NullMarked
package io.nyala.hbase.executor;

import org.jspecify.annotations.NullMarked;
