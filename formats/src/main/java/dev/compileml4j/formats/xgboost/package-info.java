/** XGBoost's saved models, in JSON and UBJSON. */
@NullMarked
package dev.compileml4j.formats.xgboost;

import org.jspecify.annotations.NullMarked;
