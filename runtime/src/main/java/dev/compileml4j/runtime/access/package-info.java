/**
 * The other modules' way between a public artifact and what it holds. Internal. It stands above the public package,
 * which stands above all the others.
 */
@NullMarked
package dev.compileml4j.runtime.access;

import org.jspecify.annotations.NullMarked;
