/** The audit log: who ran which statement on which objects, and who was refused. It has Impala's format and file names. */
@NullMarked
package io.nyala.server.audit;

import org.jspecify.annotations.NullMarked;
