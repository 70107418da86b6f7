/** Reads a log of decisions, and re-adds its lines without the runtime. */
@NullMarked
package dev.compileml4j.governance.audit;

import org.jspecify.annotations.NullMarked;
