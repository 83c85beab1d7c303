/** The sockets of a server that speaks Thrift's binary protocol, with SASL's PLAIN mechanism or without. */
@NullMarked
package io.nyala.daemon.thrift;

import org.jspecify.annotations.NullMarked;
