/** The lines and files of the decision log, as {@code docs/decision-log.md} describes them. Internal. */
@NullMarked
package dev.compileml4j.runtime.log;

import org.jspecify.annotations.NullMarked;
