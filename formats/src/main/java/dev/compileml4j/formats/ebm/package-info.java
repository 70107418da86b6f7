/** InterpretML's Explainable Boosting Machines, as JSON. */
@NullMarked
package dev.compileml4j.formats.ebm;

import org.jspecify.annotations.NullMarked;
