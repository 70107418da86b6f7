package dev.compileml4j.export.program;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;

/** The room that text needs in C and COBOL. */
final class Utf8 {
    private Utf8() {}

    static int length(String text) {
        return text.getBytes(UTF_8).length;
    }

    /** Such text has no line end, and needs no encoding to be named. */
    static boolean isPrintableAscii(String text) {
        return text.chars().allMatch(c -> c >= ' ' && c <= '~');
    }

    /** At least 1, since neither language has a field of no bytes. */
    static int longest(List<String> texts) {
        return texts.stream().mapToInt(Utf8::length).reduce(1, Math::max);
    }
}
