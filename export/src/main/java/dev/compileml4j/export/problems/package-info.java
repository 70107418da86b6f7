/** How the writers of every target refuse an artifact. */
@NullMarked
package dev.compileml4j.export.problems;

import org.jspecify.annotations.NullMarked;
