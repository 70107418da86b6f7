/** The neutral tree model that every importer builds. */
@NullMarked
package dev.compileml4j.formats.source;

import org.jspecify.annotations.NullMarked;
