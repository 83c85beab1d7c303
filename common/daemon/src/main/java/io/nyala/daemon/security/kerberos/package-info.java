/** The daemon's keytab: checking clients' tickets with it, and keeping a ticket of the daemon's own. */
@NullMarked
package io.nyala.daemon.security.kerberos;

import org.jspecify.annotations.NullMarked;
