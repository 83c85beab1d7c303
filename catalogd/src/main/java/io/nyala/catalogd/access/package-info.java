/** Keeps the policy of authorisation in the metastore, out of everyone's reach, and in step with DDL. */
@NullMarked
package io.nyala.catalogd.access;

import org.jspecify.annotations.NullMarked;
