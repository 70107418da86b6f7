/** The native files of XGBoost, LightGBM and CatBoost. */
@NullMarked
package dev.compileml4j.formats.boosters;

import org.jspecify.annotations.NullMarked;
