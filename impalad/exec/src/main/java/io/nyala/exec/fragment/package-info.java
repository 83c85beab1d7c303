/**
 * Turns a plan fragment into pipelines, and runs them to one outcome.
 */
@NullMarked
package io.nyala.exec.fragment;

import org.jspecify.annotations.NullMarked;
