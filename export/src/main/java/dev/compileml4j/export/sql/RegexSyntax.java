package dev.compileml4j.export.sql;

/** An engine that has regular expressions, with which it recognizes a number in text. */
abstract class RegexSyntax extends SqlSyntax {
    /** The exponent and the length stay short of a double's limits, so that no cast overflows. */
    private static final String NUMERAL = "[-+]?([0-9]+[.]?[0-9]*|[.][0-9]+)(e(-[0-9]{1,3}|[+]?0?[0-9]{1,2}))?";

    private static final int LONGEST_NUMERAL = 200;

    /** One comma with no point after it could be a decimal comma. */
    private static final String GROUPED_NUMERAL = "[1-9][0-9]{0,2}(,[0-9]{3})+(,[0-9]{3}|[.][0-9]+)";

    RegexSyntax(String engine, String quote, String div) {
        super(engine, quote, div);
    }

    /** Whether the whole text matches. */
    abstract String matches(String text, String pattern);

    @Override
    final String isNumeral(String text) {
        return matches(text, NUMERAL) + " AND LENGTH(" + text + ") <= " + LONGEST_NUMERAL;
    }

    @Override
    final String isGroupedNumeral(String text) {
        return matches(text, GROUPED_NUMERAL);
    }
}
