/** The flags of authorisation, and how coordinators and catalogd make sure that they agree on them. */
@NullMarked
package io.nyala.daemon.access;

import org.jspecify.annotations.NullMarked;
