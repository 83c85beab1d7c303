/**
 * The functions of dates and times, with the calendar, zones and patterns that they stand on. None makes an object for
 * a row.
 */
@NullMarked
package io.nyala.functions.time;

import org.jspecify.annotations.NullMarked;
