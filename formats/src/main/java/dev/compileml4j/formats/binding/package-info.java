/** Runs an imported model over a user's table. */
@NullMarked
package dev.compileml4j.formats.binding;

import org.jspecify.annotations.NullMarked;
