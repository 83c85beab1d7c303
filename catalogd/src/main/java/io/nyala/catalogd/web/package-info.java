/** The web pages of catalogd. They name tables and users, so all but the overview's counts are for administrators. */
@NullMarked
package io.nyala.catalogd.web;

import org.jspecify.annotations.NullMarked;
