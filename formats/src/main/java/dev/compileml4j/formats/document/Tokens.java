package dev.compileml4j.formats.document;

import java.io.IOException;

/** JSON or UBJSON, a token at a time. An object's keys come as text, and the end of the input as {@code END}. */
interface Tokens {
    enum Token {
        OBJECT,
        ARRAY,
        END,
        TEXT,
        NUMBER,
        BOOLEAN,
        NULL
    }

    Token next() throws IOException;

    String text() throws IOException;

    /** A number, or a boolean as 0 or 1. */
    double number() throws IOException;
}
