package dev.compileml4j.data.write;

import dev.compileml4j.data.Problem;

/** The codes of the refusals to write a result. */
enum OutputCode {
    OUTPUT_NOT_WRITABLE,
    OUTPUT_FORMAT_UNSUPPORTED,
    OUTPUT_IN_USE,
    OUTPUT_PIPE_CLOSED;

    Problem of(String output, String sentence) {
        return Problem.of(this, sentence).inFile(output);
    }
}
