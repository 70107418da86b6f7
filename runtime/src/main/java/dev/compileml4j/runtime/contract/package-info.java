/** The input contract: how a user's record becomes numeric features, on every target alike. Internal. */
@NullMarked
package dev.compileml4j.runtime.contract;

import org.jspecify.annotations.NullMarked;
