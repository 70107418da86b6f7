package dev.compileml4j.governance.audit;

import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.Score;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonException;
import dev.compileml4j.runtime.json.JsonField;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.Calibration;
import dev.compileml4j.runtime.spec.ReasonText;
import dev.compileml4j.runtime.spec.Rounding;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Checks from a payload's own numbers that it adds up, and that its band, PD, display rounding, reasons and notice follow
 * from that. An audit that used the runtime's own steps would trust them.
 */
public final class PayloadArithmetic {
    private static final String SUM = "attribution_sum_half_micro";
    private static final String RESIDUAL = "attribution_residual_half_micro";
    private static final String HALF_MICRO = "impact_half_micro";
    private static final List<Side> SIDES = List.of(new Side("reasons_negative", 1), new Side("reasons_positive", -1));

    private final Artifact artifact;
    private final ArtifactContent content;
    private final List<String> names;
    private final Map<String, Integer> indexOfName = new HashMap<>();
    private final List<ReasonText> texts;
    private final boolean exact;
    private final long unit;
    private final long baselineMicro;
    private final int topK;
    private final OmittedPolicy omittedPolicy;
    private final Optional<NoticeArithmetic> notices;

    /** A payload's list of reasons, and the sign of the contributions in it. */
    private record Side(String field, int sign) {}

    public PayloadArithmetic(Decider decider, OmittedPolicy omittedPolicy) {
        this.omittedPolicy = omittedPolicy;
        artifact = decider.artifact();
        content = Artifacts.content(artifact);
        names = content.features().names();
        names.forEach(name -> indexOfName.put(name, indexOfName.size()));
        texts = content.reasonTexts();
        exact = content.model().exactAttribution();
        unit = 2 * content.ratio();
        baselineMicro = decider.baselineMicro();
        topK = decider.topK();
        notices = content.policy().map(policy -> new NoticeArithmetic(content, policy));
    }

    /** Derives the latent, the band, the PD and the action from the logged raw score. */
    public void checkScore(Json.Obj payload, long rawMicro, LineFaults faults) {
        long latentMicro = latentMicro(rawMicro);
        long latentInt = Rounding.divRha(latentMicro, content.ratio());
        int band = countAtMost(content.bands().cutoffsInt(), latentInt);
        int pdPpm = (int) pdPpm(content.calibrationOrIdentity(), latentMicro);
        Score score = Artifacts.internals(artifact).score(rawMicro, latentMicro, latentInt, band, pdPpm);
        faults.compare(
                "", omittedPolicy.owed(Artifacts.internals(artifact).payload(score)), payload, LineFaults.RE_ADDING);
    }

    private long latentMicro(long rawMicro) {
        return Math.max(0, Math.min(content.model().microScale(), rawMicro));
    }

    private static long pdPpm(Calibration table, long latentMicro) {
        List<Long> knots = table.fMicro();
        int high = countAtMost(knots, latentMicro);
        int low = Math.max(0, high - 1);
        long atLow = table.pdPpm().get(low);
        if (high == 0 || high == knots.size() || table.mode() == Calibration.Mode.STEP) {
            return atLow;
        }
        long rise = (table.pdPpm().get(high) - atLow) * (latentMicro - knots.get(low));
        return atLow + Rounding.divRha(rise, knots.get(high) - knots.get(low));
    }

    private static int countAtMost(List<Long> ascending, long value) {
        int found = Collections.binarySearch(ascending, value);
        return found < 0 ? -found - 1 : found + 1;
    }

    /** A field of the wrong type gives a {@link JsonException}, and a sum beyond 64 bits an {@link ArithmeticException}. */
    public void checkExplanation(JsonField payload, long rawMicro, LineFaults faults) {
        long movement = Math.multiplyExact(2L, Math.subtractExact(rawMicro, baselineMicro));
        long residual = exact ? 0 : payload.get(RESIDUAL).integer();
        long sum = Math.subtractExact(movement, residual);
        Json.Obj expected = Json.object()
                .with("attribution", ArtifactContent.ATTRIBUTION)
                .with("baseline_micro", baselineMicro)
                .with(SUM, sum)
                .with(RESIDUAL, residual)
                .with("exact_attribution", residual == 0);
        faults.compare("", expected, payload.object(), LineFaults.RE_ADDING);
        if (payload.object().members().containsKey("contributions")) {
            checkWhole(payload, sum, faults);
        } else {
            checkReasonsAlone(payload, sum, faults);
        }
        if (notices.isPresent() && !omittedPolicy.isExcusing()) {
            long latentInt = Rounding.divRha(latentMicro(rawMicro), content.ratio());
            notices.get().check(payload, latentInt, knownContributions(payload), faults);
        }
    }

    /** Without the list of contributions, a feature that is no reason is known to be no stronger than those that are. */
    private Extent[] knownContributions(JsonField payload) {
        if (payload.object().members().containsKey("contributions")) {
            return payload.get("contributions").items().stream()
                    .map(item -> Extent.exactly(item.get(HALF_MICRO).integer()))
                    .toArray(Extent[]::new);
        }
        Extent unlisted = Extent.ZERO;
        Map<String, Extent> listed = new HashMap<>();
        for (Side side : SIDES) {
            List<JsonField> reasons = payload.get(side.field()).items();
            reasons.forEach(reason -> listed.put(
                    reason.get("feature").text(),
                    Extent.exactly(reason.get(HALF_MICRO).integer())));
            if (topK > 0 && reasons.size() >= topK) {
                unlisted = unlisted.or(Extent.exactly(
                        reasons.get(reasons.size() - 1).get(HALF_MICRO).integer()));
            }
        }
        Extent[] known = new Extent[names.size()];
        for (int j = 0; j < known.length; j++) {
            known[j] = listed.getOrDefault(
                    names.get(j), topK == 0 || texts.get(j).suppressed() ? Extent.UNKNOWN : unlisted);
        }
        return known;
    }

    private void checkWhole(JsonField payload, long sum, LineFaults faults) {
        long[] halfMicro = payload.get("contributions").items(names.size(), "feature").stream()
                .mapToLong(item -> item.get(HALF_MICRO).integer())
                .toArray();
        if (total(halfMicro) != sum) {
            faults.add("contributions", "add up to " + total(halfMicro) + ", but the score needs " + sum);
        }
        long[] impacts = apportion(halfMicro);
        Json contributions = Json.array(
                IntStream.range(0, names.size()).boxed().toList(),
                j -> Json.object()
                        .with("index", j.longValue())
                        .with("feature", names.get(j))
                        .with(HALF_MICRO, halfMicro[j])
                        .with("impact_int", impacts[j]));
        faults.compare(
                "contributions", contributions, payload.get("contributions").value(), LineFaults.RE_ADDING);
        compareReasons(payload, halfMicro, impacts, faults);
    }

    /** The reasons show only some contributions. The rest are known as a sum, which the choice of reasons bounds. */
    private void checkReasonsAlone(JsonField payload, long sum, LineFaults faults) {
        long[] halfMicro = new long[names.size()];
        long[] impacts = new long[names.size()];
        for (Side side : SIDES) {
            for (JsonField reason : payload.get(side.field()).items()) {
                Integer j = indexOfName.get(reason.get("feature").text());
                if (j == null) {
                    throw reason.get("feature").problem("is not one of the artifact's features");
                }
                halfMicro[j] = reason.get(HALF_MICRO).integer();
                long floor = Math.floorDiv(halfMicro[j], unit);
                impacts[j] = reason.get("impact_int").integer(floor, halfMicro[j] % unit == 0 ? floor : floor + 1);
            }
        }
        long unlisted = Math.subtractExact(sum, total(halfMicro));
        boolean allShown = texts.stream().noneMatch(ReasonText::suppressed);
        long others = Arrays.stream(halfMicro).filter(value -> value == 0).count();
        boolean complete = allShown;
        for (Side side : SIDES) {
            List<Integer> ranked = ranked(halfMicro, side);
            boolean full = ranked.size() == topK;
            complete &= !full || others == 0;
            if (allShown && topK > 0) {
                long weakest = full ? Math.abs(halfMicro[ranked.get(topK - 1)]) : 0;
                if (side.sign() * unlisted > Math.multiplyExact(weakest, others)) {
                    faults.add(
                            side.field(),
                            "leave " + unlisted
                                    + " half-micro units of the score unexplained, more than weaker features can hold");
                }
            }
        }
        compareReasons(payload, halfMicro, complete && unlisted == 0 ? apportion(halfMicro) : impacts, faults);
    }

    private void compareReasons(JsonField payload, long[] halfMicro, long[] impacts, LineFaults faults) {
        for (Side side : SIDES) {
            Json expected = Json.array(ranked(halfMicro, side), j -> reason(j, side, halfMicro[j], impacts[j]));
            faults.compare(side.field(), expected, payload.object().members().get(side.field()), LineFaults.RE_ADDING);
        }
    }

    /** The strongest features of one side that are not suppressed. The sort is stable, so a tie goes to the lower index. */
    private List<Integer> ranked(long[] halfMicro, Side side) {
        return IntStream.range(0, halfMicro.length)
                .filter(j -> Long.signum(halfMicro[j]) == side.sign()
                        && !texts.get(j).suppressed())
                .boxed()
                .sorted(Comparator.comparingLong(j -> -side.sign() * halfMicro[j]))
                .limit(topK)
                .toList();
    }

    private Json reason(int feature, Side side, long halfMicro, long impact) {
        ReasonText text = texts.get(feature);
        boolean adverse = side.sign() > 0;
        Map<String, Json> fields = new LinkedHashMap<>();
        fields.put("feature", Json.of(names.get(feature)));
        fields.put("code", Json.of(adverse ? text.adverseCode() : text.favorableCode()));
        fields.put("label", Json.of(text.label()));
        fields.put(HALF_MICRO, Json.of(halfMicro));
        fields.put("impact_int", Json.of(impact));
        fields.put("direction", Json.of(adverse ? "risk_increasing" : "risk_decreasing"));
        fields.put("message", Json.of(adverse ? text.adverseMessage() : text.favorableMessage()));
        return new Json.Obj(fields);
    }

    /** Rounds each impact down, and gives the points still owed to the rounded total to the largest remainders. */
    private long[] apportion(long[] halfMicro) {
        long[] impacts = Arrays.stream(halfMicro)
                .map(value -> Math.floorDiv(value, unit))
                .toArray();
        IntStream.range(0, halfMicro.length)
                .boxed()
                .sorted(Comparator.comparingLong(j -> -Math.floorMod(halfMicro[j], unit)))
                .limit(Rounding.divRha(total(halfMicro), unit) - total(impacts))
                .forEachOrdered(j -> impacts[j]++);
        return impacts;
    }

    private static long total(long[] values) {
        return Arrays.stream(values).reduce(0, Math::addExact);
    }
}
