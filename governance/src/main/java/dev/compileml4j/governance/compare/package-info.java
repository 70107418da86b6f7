/** A challenger against its champion on the same rows, and the words for both kinds of comparison. */
@NullMarked
package dev.compileml4j.governance.compare;

import org.jspecify.annotations.NullMarked;
