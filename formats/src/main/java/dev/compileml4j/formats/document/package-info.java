/** JSON and UBJSON, read one tree at a time. */
@NullMarked
package dev.compileml4j.formats.document;

import org.jspecify.annotations.NullMarked;
