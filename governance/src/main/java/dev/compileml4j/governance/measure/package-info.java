/** The figures that validation, monitoring and fairness share, and how they are named and written. */
@NullMarked
package dev.compileml4j.governance.measure;

import org.jspecify.annotations.NullMarked;
