package dev.compileml4j.data.text;

/** A stretch of a file's bytes that ends with a line feed. The array goes on beyond it, and nobody changes it. */
@SuppressWarnings("ArrayRecordComponent") // Chunks are never compared.
record Chunk(byte[] bytes, int length) {
    /** Its lines, whether they end in LF, CRLF or CR. */
    int lines() {
        int lines = 1;
        for (int at = 0; at < length - 1; at++) {
            if (bytes[at] == '\n' || (bytes[at] == '\r' && bytes[at + 1] != '\n')) {
                lines++;
            }
        }
        return lines;
    }
}
