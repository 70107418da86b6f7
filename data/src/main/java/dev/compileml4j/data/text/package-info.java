/** Delimited text as a source of blocks: its encoding, its layout, and which of its rows are records. Internal. */
@NullMarked
package dev.compileml4j.data.text;

import org.jspecify.annotations.NullMarked;
