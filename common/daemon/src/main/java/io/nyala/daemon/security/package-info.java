/** Who a client is: passwords, tickets and cookies, proxy users and administrators, and keeping secrets out of sight. */
@NullMarked
package io.nyala.daemon.security;

import org.jspecify.annotations.NullMarked;
