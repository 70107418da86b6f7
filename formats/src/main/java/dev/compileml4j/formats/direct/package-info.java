/** Restates an imported model's trees as trees that an artifact can hold. */
@NullMarked
package dev.compileml4j.formats.direct;

import org.jspecify.annotations.NullMarked;
