package dev.compileml4j.governance.report.chart;

import dev.compileml4j.governance.report.markup.Tag;
import java.util.Locale;
import java.util.stream.Stream;

/** The shapes of an SVG picture. They carry their own style, so it looks the same in a page and as a file. */
final class Canvas {
    static final double FONT_SIZE = 11.5;

    /** No font is measured, so widths are estimates for Helvetica, in units of the font size. */
    private static final String NARROW_CHARACTERS = " .,:;!|'()[]fijlrtI-/";

    private static final int FIRST_WIDE_CODE_POINT = 0x2E80;

    enum Anchor {
        START,
        MIDDLE,
        END
    }

    private Canvas() {}

    static Tag picture(double width, double height, String description) {
        return Tag.of("svg")
                .with("xmlns", "http://www.w3.org/2000/svg")
                .with("viewBox", "0 0 " + Tag.coordinate(width) + " " + Tag.coordinate(height))
                .with("width", width)
                .with("height", height)
                .with("role", "img")
                .with("aria-label", description)
                .with("font-family", "Helvetica, Arial, sans-serif")
                .with("font-size", FONT_SIZE);
    }

    static Tag line(double x1, double y1, double x2, double y2, Colour colour) {
        return Tag.of("line")
                .with("x1", x1)
                .with("y1", y1)
                .with("x2", x2)
                .with("y2", y2)
                .with("stroke", colour.hex());
    }

    /** Between two corners, given in any order. */
    static Tag box(double x1, double y1, double x2, double y2, String fill) {
        return Tag.of("rect")
                .with("x", Math.min(x1, x2))
                .with("y", Math.min(y1, y2))
                .with("width", Math.abs(x2 - x1))
                .with("height", Math.abs(y2 - y1))
                .with("fill", fill);
    }

    static Tag dot(double x, double y, Colour colour) {
        return Tag.of("circle").with("cx", x).with("cy", y).with("r", 3.5).with("fill", colour.hex());
    }

    static Tag outline(CharSequence path, Colour colour, double strokeWidth) {
        return Tag.of("path")
                .with("d", path.toString())
                .with("fill", "none")
                .with("stroke", colour.hex())
                .with("stroke-width", strokeWidth);
    }

    /** One line of text, centred on {@code y}. */
    static Tag text(double x, double y, Anchor anchor, Colour colour, String text) {
        return Tag.of("text", text)
                .with("x", x)
                .with("y", y + FONT_SIZE * 0.35)
                .with("text-anchor", anchor.name().toLowerCase(Locale.ROOT))
                .with("fill", colour.hex());
    }

    /** Like {@link #text}, but with the whole as its tooltip if it is wider than {@code room}. It then loses its middle, since long names often differ only in their ends. */
    static Tag label(double x, double y, Anchor anchor, Colour colour, String text, double room) {
        if (text.isEmpty() || width(text) <= room) {
            return text(x, y, anchor, colour, text);
        }
        int[] all = text.codePoints().toArray();
        int head = 0;
        int tail = 0;
        double used = FONT_SIZE + width(all[0]);
        while (used <= room && head + tail < all.length - 1) {
            if (head <= tail) {
                head++;
            } else {
                tail++;
            }
            used += width(head <= tail ? all[head] : all[all.length - 1 - tail]);
        }
        String kept = new String(all, 0, head) + "…" + new String(all, all.length - tail, tail);
        return text(x, y, anchor, colour, kept).add(Tag.of("title", text));
    }

    static Tag upright(Tag text, double x, double y) {
        return text.with("transform", "rotate(-90 " + Tag.coordinate(x) + " " + Tag.coordinate(y) + ")");
    }

    static Tag bold(Tag text) {
        return text.with("font-weight", "bold");
    }

    static double widest(Stream<String> texts) {
        return texts.mapToDouble(Canvas::width).max().orElse(0);
    }

    static double width(String text) {
        return text.codePoints().mapToDouble(Canvas::width).sum();
    }

    private static double width(int c) {
        if (NARROW_CHARACTERS.indexOf(c) >= 0) {
            return 0.3 * FONT_SIZE;
        } else if (c >= FIRST_WIDE_CODE_POINT || "MW%m@".indexOf(c) >= 0) {
            return 0.95 * FONT_SIZE;
        }
        return (Character.isUpperCase(c) ? 0.7 : 0.56) * FONT_SIZE;
    }
}
