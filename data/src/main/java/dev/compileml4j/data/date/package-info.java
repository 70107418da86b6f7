/** Reads dates as people write them. */
@NullMarked
package dev.compileml4j.data.date;

import org.jspecify.annotations.NullMarked;
