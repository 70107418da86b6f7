/** Keys in OpenSSL's files, and the DSSE envelope in which they approve an artifact. Internal. */
@NullMarked
package dev.compileml4j.runtime.signature;

import org.jspecify.annotations.NullMarked;
