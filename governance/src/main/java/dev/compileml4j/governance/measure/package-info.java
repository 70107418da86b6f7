/** The figures that validation, monitoring and fairness share, and the words for a feature's values. */
@NullMarked
package dev.compileml4j.governance.measure;

import org.jspecify.annotations.NullMarked;
