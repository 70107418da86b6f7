/** YAML as text with line numbers, read strictly and written safely. */
@NullMarked
package dev.compileml4j.compiler.yaml;

import org.jspecify.annotations.NullMarked;
