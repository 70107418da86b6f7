package dev.compileml4j.export.program;

/**
 * The one rule for text in COBOL. These characters have the same bytes in the EBCDIC code pages, so a text of them alone
 * is held as the machine's own. Any other text is UTF-8 throughout: the byte of an accent or a dollar sign depends on
 * the code page, and the program cannot know which page its caller uses.
 */
final class InvariantText {
    /** IBM's character set 640, and the space. The program's NATIVE-TEXT has the same. */
    private static final String CHARACTERS =
            " \"%&'()*+,-./0123456789:;<=>?ABCDEFGHIJKLMNOPQRSTUVWXYZ_abcdefghijklmnopqrstuvwxyz";

    private InvariantText() {}

    static boolean covers(String text) {
        return text.chars().allMatch(c -> CHARACTERS.indexOf(c) >= 0);
    }
}
