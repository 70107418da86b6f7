/** Compares a current population with a reference one. */
@NullMarked
package dev.compileml4j.governance.monitor;

import org.jspecify.annotations.NullMarked;
