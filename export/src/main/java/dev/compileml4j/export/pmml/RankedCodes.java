package dev.compileml4j.export.pmml;

import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.ReasonText;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The codes under which an engine ranks the features.
 *
 * <p>The standard adds up the characteristics of one code, where we rank each feature on its own, so a code that an
 * earlier feature has is followed by the feature's name. The standard also ranks codes that count for nothing, or in the
 * applicant's favour. A contribution is a multiple of a half, so a baseline score of a quarter puts each of those below 0
 * and leaves the adverse ones above. A marker then stands between the two. Each later feature's baseline score is a little
 * higher, so that no two tie.
 */
final class RankedCodes {
    private static final BigDecimal FEATURE_BASELINE = new BigDecimal("0.25");
    static final BigDecimal MARKER_BASELINE = new BigDecimal("0.125");

    private static final long EXACT_IN_A_DOUBLE = 1L << 53;

    private final List<String> byFeature = new ArrayList<>();
    private final Map<String, String> adverseCodes = new LinkedHashMap<>();
    private final String marker;

    RankedCodes(ArtifactContent content) {
        List<ReasonText> texts = content.reasonTexts();
        DistinctNames codes =
                new DistinctNames(texts.stream().map(ReasonText::adverseCode).toList());
        marker = codes.claim("(no further reason)");
        String suppressed = codes.claim("(suppressed)");
        for (int feature = 0; feature < texts.size(); feature++) {
            if (texts.get(feature).suppressed()) {
                byFeature.add(suppressed);
                continue;
            }
            String code = XmlText.checked("the reason code", texts.get(feature).adverseCode());
            String ranked = adverseCodes.containsKey(code)
                    ? codes.claim(code + " (" + content.features().names().get(feature) + ")")
                    : code;
            byFeature.add(ranked);
            adverseCodes.put(ranked, code);
        }
    }

    String of(int feature) {
        return byFeature.get(feature);
    }

    /**
     * The feature's baseline score, which is below a half.
     *
     * @param reachMicro bounds every sum. Where a double could not hold the steps between the features beside it, they
     *     are left out, and a tie goes by the standard to the code that comes first in the file
     */
    BigDecimal baseline(int feature, long reachMicro) {
        long steps = 4L * Long.highestOneBit(2L * byFeature.size() - 1);
        return reachMicro < EXACT_IN_A_DOUBLE / 2 / steps
                ? FEATURE_BASELINE.add(BigDecimal.valueOf(feature).divide(BigDecimal.valueOf(steps)))
                : FEATURE_BASELINE;
    }

    /** Ranks after every adverse reason, and before every other code. */
    String marker() {
        return marker;
    }

    /** For each feature that may be given as a reason, its own code by its ranked one. */
    Map<String, String> adverseCodes() {
        return adverseCodes;
    }
}
