/**
 * Access to every store through Hadoop's FileSystem API. What differs between stores is in {@link
 * io.nyala.metadata.filesystem.FileSystemTraits}, so that no other code tests the name of a scheme.
 */
@NullMarked
package io.nyala.metadata.filesystem;

import org.jspecify.annotations.NullMarked;
