/**
 * What pages are made of. A {@link io.nyala.daemon.web.view.View} gives both a page's markup and its JSON, and markup can
 * only be built from {@link io.nyala.daemon.web.view.Html}, which escapes all text.
 */
@NullMarked
package io.nyala.daemon.web.view;

import org.jspecify.annotations.NullMarked;
