/** Blocks of records under a header, whichever format supplied them. Internal. */
@NullMarked
package dev.compileml4j.data.block;

import org.jspecify.annotations.NullMarked;
