/** What differs between two artifacts, and how far that can move any record, without a table. */
@NullMarked
package dev.compileml4j.governance.change;

import org.jspecify.annotations.NullMarked;
