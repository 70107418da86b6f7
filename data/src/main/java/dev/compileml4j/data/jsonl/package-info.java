/** JSON Lines as a source of blocks: one flat object on each line, whose keys name the columns. Internal. */
@NullMarked
package dev.compileml4j.data.jsonl;

import org.jspecify.annotations.NullMarked;
