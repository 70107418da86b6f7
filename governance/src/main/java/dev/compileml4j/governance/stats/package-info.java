/** The counting and the statistics that validation, monitoring and fairness share. */
@NullMarked
package dev.compileml4j.governance.stats;

import org.jspecify.annotations.NullMarked;
