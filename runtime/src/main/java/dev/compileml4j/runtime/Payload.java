package dev.compileml4j.runtime;

import dev.compileml4j.runtime.json.FewMembers;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.Points;
import dev.compileml4j.runtime.spec.PolicyRules;
import dev.compileml4j.runtime.spec.UnusualFields;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A decision as the JSON payload that every runtime of the specification gives. */
final class Payload {
    private static final List<String> REASON_FIELDS =
            List.of("code", "feature", "label", "impact_half_micro", "impact_int", "direction", "message");
    private static final List<String> NOTICE_REASON_FIELDS =
            List.of("code", "message", "column", "impact_half_micro", "impact_int");
    private static final List<String> CONTRIBUTION_FIELDS =
            List.of("index", "feature", "impact_half_micro", "impact_int");

    private Payload() {}

    /** The payload with no explanation. */
    static Json.Obj of(SealedArtifact artifact, Score score) {
        return withUnusual(scoreFields(artifact, score), artifact, score.unusual());
    }

    static Json.Obj of(SealedArtifact artifact, Decision decision, boolean withContributions) {
        long residual = decision.residualHalfMicro();
        long movement = 2 * (decision.score().rawMicro() - decision.baselineMicro());
        Map<String, Json> fields = scoreFields(artifact, decision.score());
        fields.put("attribution", Json.of(ArtifactContent.ATTRIBUTION));
        fields.put("baseline_micro", Json.of(decision.baselineMicro()));
        fields.put("attribution_sum_half_micro", Json.of(movement - residual));
        fields.put("attribution_residual_half_micro", Json.of(residual));
        fields.put("exact_attribution", Json.of(residual == 0));
        fields.put("reasons_negative", Json.array(decision.adverseReasons(), Payload::reason));
        fields.put("reasons_positive", Json.array(decision.favorableReasons(), Payload::reason));
        if (!decision.notice().isEmpty()) {
            fields.put(PolicyRules.NOTICE_FIELD, Json.array(decision.notice(), Payload::noticeReason));
        }
        if (withContributions) {
            fields.put("contributions", Json.array(decision.contributions(), Payload::contribution));
        }
        return withUnusual(fields, artifact, decision.score().unusual());
    }

    private static Map<String, Json> scoreFields(SealedArtifact artifact, Score score) {
        ArtifactContent content = artifact.content();
        Map<String, Json> fields = new LinkedHashMap<>();
        fields.put("band", Json.of(score.band()));
        fields.put("band_idx", Json.of(score.bandIndex()));
        fields.put("pd_ppm", Json.of(score.pdPpm()));
        fields.put("pd", Json.of(score.pd()));
        fields.put("latent_int", Json.of(score.latentInt()));
        fields.put("latent_micro", Json.of(score.latentMicro()));
        fields.put("raw_micro", Json.of(score.rawMicro()));
        score.points().ifPresent(points -> fields.put(Points.FIELD, Json.of(points)));
        score.action().ifPresent(action -> fields.put(PolicyRules.ACTION_FIELD, Json.of(action.spelling())));
        fields.put("scale", Json.of(content.scale()));
        fields.put("micro_scale", Json.of(content.model().microScale()));
        fields.put("artifact_hash", Json.of(artifact.hash()));
        return fields;
    }

    private static Json.Obj withUnusual(Map<String, Json> fields, SealedArtifact artifact, Unusual unusual) {
        putUnlessEmpty(fields, UnusualFields.UNSEEN, unusual.unseen());
        if (artifact.content().features().recordsTraining()) {
            putUnlessEmpty(fields, UnusualFields.MISSING, unusual.missing());
            putUnlessEmpty(fields, UnusualFields.OUT_OF_RANGE, unusual.outOfRange());
        }
        return new Json.Obj(fields);
    }

    private static void putUnlessEmpty(Map<String, Json> fields, String name, List<String> columns) {
        if (!columns.isEmpty()) {
            fields.put(name, Json.array(columns, Json::of));
        }
    }

    private static Json reason(Reason reason) {
        return FewMembers.object(
                REASON_FIELDS,
                Json.of(reason.code()),
                Json.of(reason.feature()),
                Json.of(reason.label()),
                Json.of(reason.impactHalfMicro()),
                Json.of(reason.impactInt()),
                Json.of(reason.impactHalfMicro() > 0 ? "risk_increasing" : "risk_decreasing"),
                Json.of(reason.message()));
    }

    private static Json noticeReason(NoticeReason reason) {
        return FewMembers.object(
                NOTICE_REASON_FIELDS,
                Json.of(reason.code()),
                Json.of(reason.message()),
                reason.column().map(Json::of).orElse(Json.NULL),
                Json.of(reason.impactHalfMicro()),
                Json.of(reason.impactInt()));
    }

    private static Json contribution(Contribution contribution) {
        return FewMembers.object(
                CONTRIBUTION_FIELDS,
                Json.of(contribution.index()),
                Json.of(contribution.feature()),
                Json.of(contribution.impactHalfMicro()),
                Json.of(contribution.impactInt()));
    }
}
