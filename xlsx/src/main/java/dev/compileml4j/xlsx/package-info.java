/** A sheet of an Excel workbook as a source of blocks. Internal: having this module is all that it takes. */
@NullMarked
package dev.compileml4j.xlsx;

import org.jspecify.annotations.NullMarked;
