/**
 * What a statement did, as immutable values: its status, its phases, and its plan with the counters that hosts report.
 * The summary, the profile and EXPLAIN ANALYZE are forms of a {@link io.nyala.server.profile.QueryReport}.
 */
@NullMarked
package io.nyala.server.profile;

import org.jspecify.annotations.NullMarked;
