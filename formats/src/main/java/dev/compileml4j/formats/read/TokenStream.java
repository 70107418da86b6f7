package dev.compileml4j.formats.read;

import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;

/** JSON or UBJSON, a token at a time. */
interface TokenStream {
    /** The next token, or {@code NOT_AVAILABLE} at the end of the input. */
    JsonToken next() throws IOException;

    /** The current string or key. */
    String text() throws IOException;

    double number() throws IOException;
}
