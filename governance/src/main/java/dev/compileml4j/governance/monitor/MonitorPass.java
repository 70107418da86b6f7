package dev.compileml4j.governance.monitor;

import dev.compileml4j.scoring.scan.FeedCounts.Oddity;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.data.read.Records;
import dev.compileml4j.governance.stats.OutcomeColumn;
import dev.compileml4j.governance.stats.Proportion;
import dev.compileml4j.governance.stats.Scan;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.scoring.scan.ScoredTable;
import dev.compileml4j.scoring.scan.Tally;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;

/** Reads a reference table and a current one, each once, and compares them. */
public record MonitorPass(Scan scan) {
    public DriftResult compare(Artifact artifact, TableSource reference, TableSource current) {
        if (reference.isStandardInput() && current.isStandardInput()) {
            throw new TableException("only one of the two tables can be standard input. Give the other as a file");
        }
        Decider decider = Decider.of(artifact);
        // Both are opened first, so that a fault in the second's header does not wait for a pass over the first.
        try (ScoredTable before = ScoredTable.open(decider, reference, scan.threads());
                ScoredTable after = ScoredTable.open(decider, current, scan.threads())) {
            return compare(decider, before, after);
        }
    }

    private DriftResult compare(Decider decider, ScoredTable reference, ScoredTable current) {
        Artifact artifact = decider.artifact();
        ArtifactContent content = ArtifactContent.of(artifact);
        Features features = content.features();
        List<String> warnings = new ArrayList<>();
        PopulationTally before = new PopulationTally(decider, outcomes(content, reference, current, warnings));
        PopulationTally after = new PopulationTally(decider, outcomes(content, current, reference, warnings));

        List<ValueCounts> values =
                features.names().stream().map(name -> new ValueCounts()).toList();
        Tally beforeTally = before.take(
                reference, values.stream().<DoubleConsumer>map(v -> v::add).toList());
        List<FeatureBins> bins = bins(features, values);
        Tally afterTally = after.take(
                current, bins.stream().<DoubleConsumer>map(b -> b::addCurrent).toList());

        warnings.addAll(beforeTally.notes().stream().map(Object::toString).toList());
        before.outcomeWarning().ifPresent(warnings::add);
        warnings.addAll(afterTally.notes().stream().map(Object::toString).toList());
        after.outcomeWarning().ifPresent(warnings::add);
        return new DriftResult(
                artifact.hash(),
                before.population(),
                after.population(),
                Psi.of(artifact.bandLabels(), before.bandRows(), after.bandRows()),
                after.sums().minus(before.sums()),
                features(features, bins, before, after),
                inputs(artifact.inputNames(), beforeTally, afterTally),
                warnings);
    }

    private Optional<OutcomeColumn> outcomes(
            ArtifactContent content, ScoredTable table, ScoredTable other, List<String> warnings) {
        if (scan.outcomeColumn().isEmpty()) {
            return Optional.empty();
        }
        String name = scan.outcomeColumn().get();
        if (table.header().find(name).isEmpty() && other.header().find(name).isPresent()) {
            warnings.add(table.header().table() + ": there is no column " + Records.quote(name)
                    + ", so calibration is given for the other table only");
            return Optional.empty();
        }
        return scan.outcomes(table.header(), content);
    }

    private static List<FeatureBins> bins(Features features, List<ValueCounts> values) {
        FeatureBins[] bins = new FeatureBins[features.count()];
        for (Input input : features.inputs()) {
            bins[input.feature()] = new FeatureBins(values.get(input.feature()), categories(input));
            input.flags().forEach(flag -> bins[flag] = new FeatureBins(values.get(flag), List.of()));
        }
        return Arrays.asList(bins);
    }

    private static List<String> categories(Input input) {
        if (input instanceof Input.NumericCategory category) {
            return category.values().stream().map(FeatureBins::plain).toList();
        }
        return input instanceof Input.TextCategory category ? category.labels() : List.of();
    }

    private static List<DriftResult.Feature> features(
            Features features, List<FeatureBins> bins, PopulationTally before, PopulationTally after) {
        return IntStream.range(0, features.count())
                .mapToObj(feature -> new DriftResult.Feature(
                        features.names().get(feature),
                        features.label(feature),
                        bins.get(feature).stability(),
                        before.baselineRank(feature),
                        after.baselineRank(feature)))
                .toList();
    }

    private static List<DriftResult.Input> inputs(List<String> columns, Tally before, Tally after) {
        return IntStream.range(0, columns.size())
                .mapToObj(input -> new DriftResult.Input(
                        columns.get(input),
                        new Proportion(before.count(input, Oddity.MISSING), before.rows()),
                        new Proportion(after.count(input, Oddity.MISSING), after.rows()),
                        new Proportion(before.count(input, Oddity.UNSEEN), before.rows()),
                        new Proportion(after.count(input, Oddity.UNSEEN), after.rows())))
                .toList();
    }
}
