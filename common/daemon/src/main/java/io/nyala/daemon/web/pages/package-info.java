/** The pages that all daemons have. */
@NullMarked
package io.nyala.daemon.web.pages;

import org.jspecify.annotations.NullMarked;
