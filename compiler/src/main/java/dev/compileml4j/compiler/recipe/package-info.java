/** What a recipe means for a table and a model, and the recipe that an artifact shows. */
@NullMarked
package dev.compileml4j.compiler.recipe;

import org.jspecify.annotations.NullMarked;
