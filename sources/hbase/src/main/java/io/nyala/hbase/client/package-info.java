/** Connections to HBase. Its asynchronous client is used, since only that lets every wait have a deadline. */
@NullMarked
package io.nyala.hbase.client;

import org.jspecify.annotations.NullMarked;
