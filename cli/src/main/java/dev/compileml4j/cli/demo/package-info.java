/** The demo's steps, and the synthetic loan book that they start from. */
@NullMarked
package dev.compileml4j.cli.demo;

import org.jspecify.annotations.NullMarked;
