/** Applies what the user states about a model to the model as it was saved, whatever its format. */
@NullMarked
package dev.compileml4j.formats.stated;

import org.jspecify.annotations.NullMarked;
