/** The synthetic loan book that the demo compiles. */
@NullMarked
package dev.compileml4j.cli.demo;

import org.jspecify.annotations.NullMarked;
