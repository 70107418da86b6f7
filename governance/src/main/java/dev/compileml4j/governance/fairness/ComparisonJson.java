package dev.compileml4j.governance.fairness;

import static dev.compileml4j.governance.measure.MeasureJson.orNull;

import dev.compileml4j.governance.measure.MeasureJson;
import dev.compileml4j.runtime.json.Json;

/** The JSON form of a {@link GroupDisparity}. */
public final class ComparisonJson {
    private ComparisonJson() {}

    public static Json of(GroupDisparity comparison) {
        return Json.object()
                .with("artifact_hash", comparison.artifactHash())
                .with("broken_feed", Json.array(comparison.brokenFeed(), MeasureJson::of))
                .with("caveat", GroupDisparity.CAVEAT)
                .with("warnings", Json.array(comparison.warnings(), Json::of))
                .with("group_column", comparison.groupColumn())
                .with("group_is_model_input", comparison.groupIsModelInput())
                .with("cutoff", comparison.cutoff())
                .with("approved_when", "latent_int < " + comparison.cutoff())
                .with("near_points", comparison.nearPoints())
                .with("reference_group", comparison.referenceGroup())
                .with("groups", Json.array(comparison.groups(), ComparisonJson::group));
    }

    private static Json group(Group group) {
        return Json.object()
                .with("group", group.name())
                .with("rows", group.rows())
                .with("mean_points", group.meanPoints())
                .with("mean_pd", group.meanPd())
                .with("approved", MeasureJson.of(group.approved()))
                .with("adverse_impact_ratio", orNull(group.impactRatio(), MeasureJson::of))
                .with("just_approved", MeasureJson.of(group.justApproved()))
                .with("just_declined", MeasureJson.of(group.justDeclined()))
                .with("outcomes", orNull(group.outcomes(), ComparisonJson::outcomes))
                .with("score_gap", orNull(group.scoreGap(), MeasureJson::of))
                .with("reasons", Json.array(group.reasons(), ComparisonJson::reason));
    }

    private static Json outcomes(Group.ErrorRates outcomes) {
        return Json.object()
                .with("goods_declined", MeasureJson.of(outcomes.goodsDeclined()))
                .with("bads_approved", MeasureJson.of(outcomes.badsApproved()))
                .with("bad_among_approved", MeasureJson.of(outcomes.badAmongApproved()))
                .with("calibration", MeasureJson.of(outcomes.calibration()));
    }

    private static Json reason(Group.Reason reason) {
        return Json.object()
                .with("feature", reason.feature())
                .with("label", reason.label())
                .with("code", reason.code())
                .with("given", MeasureJson.of(reason.given()))
                .with("first", MeasureJson.of(reason.first()));
    }
}
