/**
 * Fetches the jars of users' functions, and loads each in a class loader of its own. A jar stays loaded until its
 * function is dropped or refreshed, or the file changes, and the last query that uses it has ended.
 */
@NullMarked
package io.nyala.exec.user;

import org.jspecify.annotations.NullMarked;
