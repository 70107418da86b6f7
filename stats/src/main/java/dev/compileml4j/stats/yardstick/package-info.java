/** The two models that ours are compared with: boosted trees and a classical scorecard. They share nothing with the learner but the folds. */
@NullMarked
package dev.compileml4j.stats.yardstick;

import org.jspecify.annotations.NullMarked;
