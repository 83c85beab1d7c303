/** The web pages of impalad: queries and their plans, the SQL editor, sessions, back ends, admission and the catalog. */
@NullMarked
package io.nyala.server.web;

import org.jspecify.annotations.NullMarked;
