/** Tells a model file's format, and hands it to that format's importer. */
@NullMarked
package dev.compileml4j.formats.file;

import org.jspecify.annotations.NullMarked;
