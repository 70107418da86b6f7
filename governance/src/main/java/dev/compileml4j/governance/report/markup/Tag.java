package dev.compileml4j.governance.report.markup;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Set;

/**
 * An HTML or SVG element. Text and attribute values are always escaped, and there is no way to add raw markup, so a
 * user's names cannot become tags. What it writes is well-formed both as HTML and as XML.
 */
public final class Tag {
    private static final Set<String> VOID_TAGS = Set.of("meta", "rect", "line", "path", "circle");
    private static final Set<String> INLINE_TAGS = Set.of("a", "b", "span", "code", "title", "td", "th");
    private static final char REPLACEMENT = '\uFFFD';

    private final String tag;
    private final StringBuilder attributes = new StringBuilder();
    private final StringBuilder content = new StringBuilder();

    private Tag(String tag) {
        this.tag = tag;
    }

    public static Tag of(String tag) {
        return new Tag(tag);
    }

    public static Tag of(String tag, String text) {
        return new Tag(tag).text(text);
    }

    public static Tag div(String cssClass) {
        return new Tag("div").with("class", cssClass);
    }

    public Tag with(String attribute, String value) {
        escape(value, attributes.append(' ').append(attribute).append("=\""));
        attributes.append('"');
        return this;
    }

    public Tag with(String attribute, double value) {
        return with(attribute, coordinate(value));
    }

    public Tag text(String text) {
        escape(text, content);
        return this;
    }

    /** Adds a child as it is now: later changes to it do not show. */
    public Tag add(Tag child) {
        content.append(child);
        return this;
    }

    public Tag addAll(List<Tag> children) {
        children.forEach(this::add);
        return this;
    }

    /** A position or length, to a tenth of a pixel. */
    public static String coordinate(double value) {
        return BigDecimal.valueOf(value)
                .setScale(1, RoundingMode.HALF_UP)
                .stripTrailingZeros()
                .toPlainString();
    }

    private static void escape(String text, StringBuilder out) {
        text.codePoints().forEach(c -> {
            switch (c) {
                case '&' -> out.append("&amp;");
                case '<' -> out.append("&lt;");
                case '>' -> out.append("&gt;");
                case '"' -> out.append("&quot;");
                default -> out.appendCodePoint(isShowable(c) ? c : REPLACEMENT);
            }
        });
    }

    /** XML has no place for most control characters, and a direction override would reverse the figures after it. */
    private static boolean isShowable(int c) {
        boolean control = Character.isISOControl(c) && c != '\n' && c != '\t';
        boolean override = (c >= 0x202A && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
        return !control && !override && Character.getType(c) != Character.SURROGATE && c != 0xFFFE && c != 0xFFFF;
    }

    @Override
    public String toString() {
        String end = content.isEmpty() && VOID_TAGS.contains(tag) ? "/>" : ">" + content + "</" + tag + ">";
        return "<" + tag + attributes + end + (INLINE_TAGS.contains(tag) ? "" : "\n");
    }
}
