/** Certificates and keys from PEM files, and the TLS of the ports for clients, for browsers and for other daemons. */
@NullMarked
package io.nyala.daemon.tls;

import org.jspecify.annotations.NullMarked;
