/** The line editor at the prompt, on JLine: its history, its colours and what Tab offers. */
@NullMarked
package io.nyala.shell.editor;

import org.jspecify.annotations.NullMarked;
