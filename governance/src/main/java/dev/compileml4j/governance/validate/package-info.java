/** The checks of the deployment gate, and the rows that they are made on. */
@NullMarked
package dev.compileml4j.governance.validate;

import org.jspecify.annotations.NullMarked;
