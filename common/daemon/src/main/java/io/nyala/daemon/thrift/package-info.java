/** The sockets of a server that speaks Thrift's binary protocol: bare, or after SASL's PLAIN or GSSAPI. */
@NullMarked
package io.nyala.daemon.thrift;

import org.jspecify.annotations.NullMarked;
