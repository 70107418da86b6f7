/** What a notice says of each column, and which of its sentences a model can need. */
@NullMarked
package dev.compileml4j.model.notice;

import org.jspecify.annotations.NullMarked;
