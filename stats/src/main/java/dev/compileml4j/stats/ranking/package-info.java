/** How well a score ranks outcomes. */
@NullMarked
package dev.compileml4j.stats.ranking;

import org.jspecify.annotations.NullMarked;
