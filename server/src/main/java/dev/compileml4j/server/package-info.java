/** The HTTP front end. Its routes are public, and its classes are not. Start at {@link dev.compileml4j.server.DecisionServer}. */
@NullMarked
package dev.compileml4j.server;

import org.jspecify.annotations.NullMarked;
