package dev.compileml4j.governance.fairness;

import dev.compileml4j.data.Problem;
import dev.compileml4j.governance.BrokenColumn;
import dev.compileml4j.governance.Estimate;
import dev.compileml4j.governance.GroupComparison;
import dev.compileml4j.governance.stats.ScoreGap;
import dev.compileml4j.runtime.json.JsonWriter;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * A {@link GroupComparison} with every figure, for the JSON and the report.
 *
 * @param cutoff the lowest {@code latent_int} that is declined
 * @param nearPoints how far to each side of the cutoff counts as near it
 * @param referenceGroup the name of the group that the others are compared with
 * @param groupIsModelInput whether the artifact reads the group column
 * @param groups the largest first
 */
public record ComparisonResult(
        String artifactHash,
        String groupColumn,
        long cutoff,
        long nearPoints,
        String referenceGroup,
        boolean groupIsModelInput,
        List<Group> groups,
        List<BrokenColumn> brokenFeed,
        List<Problem> problems,
        List<String> warnings)
        implements GroupComparison {
    /** To be shown wherever the figures are. */
    public static final String CAVEAT = "This is evidence, not a certificate of fairness or of compliance. It describes"
            + " these rows at this cutoff, and does not say why groups differ or whether a difference is lawful.";

    public ComparisonResult {
        groups = List.copyOf(groups);
        brokenFeed = List.copyOf(brokenFeed);
        problems = List.copyOf(problems);
        warnings = List.copyOf(warnings);
    }

    @Override
    public Map<String, Estimate> approvalRates() {
        return byGroup(group -> group.approved().rate());
    }

    @Override
    public Map<String, Estimate> adverseImpactRatios() {
        return byGroup(Group::impactRatio);
    }

    @Override
    public Map<String, Map<String, Double>> featureGapPoints() {
        return byGroup(group -> group.scoreGap().map(ScoreGap::featurePoints));
    }

    private <T> Map<String, T> byGroup(Function<Group, Optional<T>> figure) {
        Map<String, T> byName = new LinkedHashMap<>();
        groups.forEach(group -> figure.apply(group).ifPresent(value -> byName.put(group.name(), value)));
        return Collections.unmodifiableMap(byName);
    }

    @Override
    public String toJson() {
        return JsonWriter.indented(ComparisonJson.of(this));
    }
}
