/** The columns of a table of decisions, for every medium, and the writers of CSV and JSON. */
@NullMarked
package dev.compileml4j.scoring.output;

import org.jspecify.annotations.NullMarked;
