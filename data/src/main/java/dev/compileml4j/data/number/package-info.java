/** What the text of a cell says as a number or an amount, under a decimal mark. Internal. */
@NullMarked
package dev.compileml4j.data.number;

import org.jspecify.annotations.NullMarked;
