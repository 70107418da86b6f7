package dev.compileml4j.governance;

import dev.compileml4j.data.Problem;
import dev.compileml4j.governance.fairness.ComparisonJson;
import dev.compileml4j.governance.fairness.Group;
import dev.compileml4j.governance.fairness.GroupDisparity;
import dev.compileml4j.governance.measure.ScoreGap;
import dev.compileml4j.runtime.json.JsonWriter;
import dev.compileml4j.stats.inference.Interval;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The public view of a {@link GroupDisparity}. */
record ComparisonResult(GroupDisparity disparity) implements GroupComparison {
    @Override
    public String artifactHash() {
        return disparity.artifactHash();
    }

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
    public List<String> warnings() {
        return disparity.warnings();
    }

    @Override
    public List<Problem> problems() {
        return disparity.problems();
    }

    @Override
    public List<BrokenColumn> brokenFeed() {
        return BrokenColumn.of(disparity.brokenFeed());
    }

    @Override
    public String toJson() {
        return JsonWriter.indented(ComparisonJson.of(disparity));
    }

    private <T> Map<String, T> byGroup(Function<Group, Optional<T>> figure) {
        Map<String, T> byName = new LinkedHashMap<>();
        disparity.groups().forEach(group -> figure.apply(group).ifPresent(value -> byName.put(group.name(), value)));
        return Collections.unmodifiableMap(byName);
    }

    private static Estimate estimate(Interval interval) {
        return new Estimate(interval.value(), interval.lower(), interval.upper());
    }
}
