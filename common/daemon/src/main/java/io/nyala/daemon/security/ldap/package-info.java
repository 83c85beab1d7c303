/** Passwords, checked by binding to a directory, and the filters that say which of its users may come in. */
@NullMarked
package io.nyala.daemon.security.ldap;

import org.jspecify.annotations.NullMarked;
