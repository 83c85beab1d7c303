/** Programs that use other projects' clients of a metastore, whose libraries cannot share a class path with Nyala's. */
@NullMarked
package io.nyala.synctool;

import org.jspecify.annotations.NullMarked;
