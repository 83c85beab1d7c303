/**
 * Runtime filters: summaries of a join's build keys that let scans on its probe side drop rows early.
 */
@NullMarked
package io.nyala.exec.filter;

import org.jspecify.annotations.NullMarked;
