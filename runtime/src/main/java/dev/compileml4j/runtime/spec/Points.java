package dev.compileml4j.runtime.spec;

import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonField;
import dev.compileml4j.runtime.json.ShortestDouble;
import java.util.Optional;

/**
 * The lender's points, higher for safer. One point is one unit of the latent: points are {@code offset - latent_int}.
 *
 * @param base the points at which the odds of good to bad are {@code odds}
 * @param pdo the points that double the odds
 * @param pdOnScale whether the PD table is that formula; it is not once the table has been refitted on its own
 */
public record Points(long offset, int base, double odds, double pdo, boolean pdOnScale) {
    /** The name of the artifact's field, and of the output. */
    public static final String FIELD = "points";

    /** With the largest scale, this keeps points inside 32 bits. */
    public static final long MAX_OFFSET = 999_999_999;

    /** Holds the version. A field without it is another tool's, and means nothing here. */
    private static final String MARKER = "compileml4j_points";

    private static final int VERSION = 1;

    public long of(long latentInt) {
        return offset - latentInt;
    }

    /** The same points, under a PD table that no longer follows them. */
    public Points offScale() {
        return new Points(offset, base, odds, pdo, false);
    }

    /** Such as "600 at odds of 50 to 1, and 20 to double the odds". */
    public String statedScale() {
        return base + " at odds of " + ShortestDouble.plain(odds) + " to 1, and " + ShortestDouble.plain(pdo)
                + " to double the odds";
    }

    public Json.Obj toJson() {
        return Json.object()
                .with(MARKER, VERSION)
                .with("offset", offset)
                .with("base", base)
                .with("odds", Json.of(odds))
                .with("pdo", Json.of(pdo))
                .with("pd_on_scale", pdOnScale);
    }

    static Optional<Points> read(JsonField document) {
        return document.get(FIELD)
                .optional()
                .filter(field -> field.value() instanceof Json.Obj && field.has(MARKER))
                .map(Points::readMarked);
    }

    private static Points readMarked(JsonField field) {
        if (field.get(MARKER).integer(1, Long.MAX_VALUE) > VERSION) {
            throw field.get(MARKER).problem("these points need a newer release of compileml4j");
        }
        return new Points(
                field.get("offset").integer(-MAX_OFFSET, MAX_OFFSET),
                (int) field.get("base").integer(Integer.MIN_VALUE, Integer.MAX_VALUE),
                positive(field.get("odds")),
                positive(field.get("pdo")),
                field.get("pd_on_scale").bool());
    }

    private static double positive(JsonField field) {
        if (field.number() <= 0) {
            throw field.expected("a number above 0");
        }
        return field.number();
    }
}
