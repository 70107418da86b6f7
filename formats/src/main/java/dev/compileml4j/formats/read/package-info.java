/** What the importers share: the form of a format, JSON read a tree at a time, and the meters that enforce limits. */
@NullMarked
package dev.compileml4j.formats.read;

import org.jspecify.annotations.NullMarked;
