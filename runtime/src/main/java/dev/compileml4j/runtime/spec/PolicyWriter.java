package dev.compileml4j.runtime.spec;

import dev.compileml4j.runtime.json.Json;

/** Lays a policy out as the artifact's field. {@link PolicyReader} reads it. */
public final class PolicyWriter {
    private PolicyWriter() {}

    public static Json.Obj write(PolicyRules policy, Features features) {
        PolicyRules.LastResort last = policy.lastResort();
        Json fifth = policy.fifth().isPresent()
                ? Json.of(policy.reasons().get(policy.fifth().getAsInt()).code())
                : Json.NULL;
        return Json.object()
                .with(PolicyRules.MARKER, PolicyRules.VERSION)
                .with("cutoff", policy.cutoff())
                .with("refer_from", policy.referFrom())
                .with("reference", policy.reference().spelling())
                .with("fifth", fifth)
                .with(
                        "last_resort",
                        Json.object()
                                .with("code", last.code())
                                .with("message", last.message())
                                .with("generated", last.generated()))
                .with("reasons", Json.array(policy.reasons(), reason -> reason(reason, features)));
    }

    private static Json reason(NoticeRule reason, Features features) {
        return Json.object()
                .with("code", reason.code())
                .with("parts", Json.array(reason.parts(), part -> part(part, features)));
    }

    private static Json part(NoticePart part, Features features) {
        return Json.object()
                .with("column", part.input().column())
                .with(
                        "features",
                        Json.array(
                                part.features(),
                                feature -> Json.of(features.names().get(feature))))
                .with("reference_half_micro", part.referenceHalfMicro())
                .with("sentences", Json.array(part.sentences(), PolicyWriter::sentence))
                .with("cuts", Json.array(part.cuts(), Json::of))
                .with("ranges", Json.array(part.ranges(), PolicyWriter::position))
                .with("special", Json.array(part.special(), PolicyWriter::position))
                .with("missing", position(part.missing()));
    }

    private static Json sentence(NoticeSentence sentence) {
        return Json.object()
                .with("subject", sentence.subject())
                .with("message", sentence.message())
                .with("generated", sentence.generated());
    }

    private static Json position(int sentence) {
        return sentence == NoticePart.SILENT ? Json.NULL : Json.of(sentence);
    }
}
