/** What an artifact and its owner say of a model, in words, for the report and for {@code inspect}. */
@NullMarked
package dev.compileml4j.governance.documentation;

import org.jspecify.annotations.NullMarked;
