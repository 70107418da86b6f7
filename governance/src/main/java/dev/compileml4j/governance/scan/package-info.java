/** The one scan of a table that all evidence is gathered from. */
@NullMarked
package dev.compileml4j.governance.scan;

import org.jspecify.annotations.NullMarked;
