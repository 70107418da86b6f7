/** What a caller sees of other tools' model files. */
@NullMarked
package dev.compileml4j.formats;

import org.jspecify.annotations.NullMarked;
