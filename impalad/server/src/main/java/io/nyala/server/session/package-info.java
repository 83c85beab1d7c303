/**
 * What a client's statements have in common: a user, a current database and query options. Each option is declared
 * once, in {@link io.nyala.server.session.Options}, with its type, default and description.
 */
@NullMarked
package io.nyala.server.session;

import org.jspecify.annotations.NullMarked;
