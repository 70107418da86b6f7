/** The one pass of an artifact over a table, which every command makes. Internal. */
@NullMarked
package dev.compileml4j.scoring.scan;

import org.jspecify.annotations.NullMarked;
