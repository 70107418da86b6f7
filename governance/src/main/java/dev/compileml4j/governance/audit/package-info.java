/** Re-adds a log of decisions, and replays its inputs. */
@NullMarked
package dev.compileml4j.governance.audit;

import org.jspecify.annotations.NullMarked;
