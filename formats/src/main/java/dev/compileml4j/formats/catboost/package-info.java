/** CatBoost's JSON models. */
@NullMarked
package dev.compileml4j.formats.catboost;

import org.jspecify.annotations.NullMarked;
