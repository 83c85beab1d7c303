/** What all microbenchmarks share. */
@NullMarked
package io.nyala.micro;

import org.jspecify.annotations.NullMarked;
