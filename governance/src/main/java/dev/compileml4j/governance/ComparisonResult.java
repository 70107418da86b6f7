package dev.compileml4j.governance;

import static dev.compileml4j.governance.MeasureJson.orNull;

import dev.compileml4j.data.Problem;
import dev.compileml4j.governance.fairness.AgeFinding;
import dev.compileml4j.governance.fairness.FairnessText;
import dev.compileml4j.governance.fairness.Group;
import dev.compileml4j.governance.fairness.GroupDisparity;
import dev.compileml4j.governance.fairness.ProxyRanking;
import dev.compileml4j.governance.measure.ScoreGap;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonWriter;
import dev.compileml4j.stats.inference.Interval;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** A {@link GroupDisparity} as a caller sees it: its main figures, and all of them as JSON. */
record ComparisonResult(
        String artifactHash,
        GroupDisparity disparity,
        List<ProxyRanking> proxies,
        List<String> absentProhibited,
        Optional<AgeFinding> age,
        List<BrokenColumn> brokenFeed,
        List<Problem> problems,
        List<String> warnings)
        implements GroupComparison {
    @Override
    public String referenceGroup() {
        return disparity.referenceGroup();
    }

    @Override
    public boolean groupIsModelInput() {
        return disparity.groupIsModelInput();
    }

    @Override
    public Map<String, Estimate> approvalRates() {
        return byGroup(group -> group.approved().rate().map(ComparisonResult::estimate));
    }

    @Override
    public Map<String, Estimate> adverseImpactRatios() {
        return byGroup(group -> group.impactRatio().map(ComparisonResult::estimate));
    }

    @Override
    public Map<String, Map<String, Double>> featureGapPoints() {
        return byGroup(group -> group.scoreGap().map(ScoreGap::featurePoints));
    }

    @Override
    public Optional<String> weightColumn() {
        return disparity.weightColumn();
    }

    @Override
    public List<ProxyScreen> proxyScreens() {
        return proxies.stream().map(ProxyScreen::of).toList();
    }

    @Override
    public Optional<AgeRule> ageRule() {
        return age.map(found -> new AgeRule(artifactHash, found));
    }

    @Override
    public String toText() {
        return FairnessText.of(disparity, proxies, absentProhibited, age, !brokenFeed.isEmpty());
    }

    private <T> Map<String, T> byGroup(Function<Group, Optional<T>> figure) {
        Map<String, T> byName = new LinkedHashMap<>();
        disparity.groups().forEach(group -> figure.apply(group).ifPresent(value -> byName.put(group.name(), value)));
        return Collections.unmodifiableMap(byName);
    }

    static Estimate estimate(Interval interval) {
        return new Estimate(interval.value(), interval.lower(), interval.upper());
    }

    @Override
    public String toJson() {
        Json.Obj opening = Json.object()
                .with("artifact_hash", artifactHash)
                .with("broken_feed", Json.array(brokenFeed, MeasureJson::of))
                .with("caveat", GroupDisparity.CAVEAT)
                .with("warnings", Json.array(warnings, Json::of))
                .with("weight_column", orNull(weightColumn(), Json::of))
                .with("group_column", disparity.groupColumn())
                .with("group_is_model_input", groupIsModelInput());
        Json.Obj placed = MeasureJson.withLine(opening, disparity.line());
        return JsonWriter.indented((disparity.line().refers() ? placed.with("note", GroupDisparity.REFERRALS) : placed)
                .with("near_points", disparity.nearPoints())
                .with("reference_group", referenceGroup())
                .with("groups", Json.array(disparity.groups(), this::group))
                .with("proxies", Json.array(proxyScreens(), ProxyScreen::json))
                .with("prohibited_not_in_table", Json.array(absentProhibited, Json::of))
                .with("age_rule", orNull(ageRule(), AgeRule::json)));
    }

    private Json group(Group group) {
        Json.Obj opening = Json.object()
                .with("group", group.name())
                .with("rows", group.rows())
                .with("mean_points", group.meanPoints())
                .with("mean_pd", group.meanPd());
        Json.Obj figures = MeasureJson.withActions(opening, group.actions(), disparity.line())
                .with("adverse_impact_ratio", orNull(group.impactRatio(), MeasureJson::of))
                .with("just_approved", MeasureJson.of(group.justApproved()))
                .with("just_declined", MeasureJson.of(group.justDeclined()))
                .with("outcomes", orNull(group.outcomes(), ComparisonResult::outcomes))
                .with("score_gap", orNull(group.scoreGap(), MeasureJson::of))
                .with("reasons", Json.array(group.reasons(), ComparisonResult::reason));
        return disparity.line().fromPolicy()
                ? figures.with("notice_codes", Json.array(group.noticeCodes(), ComparisonResult::noticeCode))
                : figures;
    }

    private static Json noticeCode(Group.NoticeCode code) {
        return Json.object()
                .with("code", code.code())
                .with("given", MeasureJson.of(code.given()))
                .with("first", MeasureJson.of(code.first()));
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
