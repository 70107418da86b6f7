package dev.compileml4j.governance.monitor;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.read.Records;
import dev.compileml4j.governance.stats.EvidenceCode;
import dev.compileml4j.governance.stats.FeatureWords;
import dev.compileml4j.governance.stats.Feed;
import dev.compileml4j.governance.stats.OutcomeColumn;
import dev.compileml4j.governance.stats.Proportion;
import dev.compileml4j.governance.stats.Scan;
import dev.compileml4j.governance.stats.TableRows;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.InputColumn;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.scoring.scan.FeedCounts.Oddity;
import dev.compileml4j.scoring.scan.ScoredTable;
import dev.compileml4j.scoring.scan.Tally;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads a reference table and a current one, each once, and compares them. */
public record MonitorPass(Scan scan) {
    public DriftResult compare(Artifact artifact, TableRows reference, TableRows current) {
        if (reference.source().isStandardInput() && current.source().isStandardInput()) {
            throw new TableException(Problem.of(
                    EvidenceCode.STANDARD_INPUT_TWICE,
                    "only one of the two tables can be standard input. Give the other as a file"));
        }
        Decider decider = Decider.of(artifact);
        // Both are opened first, so that a fault in the second's header does not wait for a pass over the first.
        try (ScoredTable before = scan.open(decider, reference);
                ScoredTable after = scan.open(decider, current)) {
            return compare(decider, before, after);
        }
    }

    private DriftResult compare(Decider decider, ScoredTable reference, ScoredTable current) {
        Artifact artifact = decider.artifact();
        ArtifactContent content = ArtifactContent.of(artifact);
        Features features = content.features();
        List<Problem> warnings = new ArrayList<>();
        PopulationTally before = new PopulationTally(decider, outcomes(content, reference, current, warnings));
        PopulationTally after = new PopulationTally(decider, outcomes(content, current, reference, warnings));

        FeatureWords words = new FeatureWords(features);
        List<ValueCounts> values = IntStream.range(0, features.count())
                .mapToObj(feature -> new ValueCounts(words.levels(feature).size()))
                .toList();
        Feed beforeFeed = before.take(
                reference, values.stream().<DoubleConsumer>map(v -> v::add).toList());
        List<FeatureBins> bins = IntStream.range(0, features.count())
                .mapToObj(feature -> bins(words, feature, values.get(feature)))
                .toList();
        Feed afterFeed = after.take(
                current, bins.stream().<DoubleConsumer>map(b -> b::addCurrent).toList());

        warnings.addAll(beforeFeed.notes());
        before.finishOutcomes().ifPresent(warnings::add);
        warnings.addAll(afterFeed.notes());
        after.finishOutcomes().ifPresent(warnings::add);
        return new DriftResult(
                artifact.hash(),
                before.population(),
                after.population(),
                Psi.of(artifact.bandLabels(), before.bandRows(), after.bandRows()),
                after.sums().minus(before.sums()),
                features(features, words, bins, before, after),
                inputs(artifact.inputs(), beforeFeed.tally(), afterFeed.tally()),
                Stream.concat(beforeFeed.broken().stream(), afterFeed.broken().stream())
                        .distinct()
                        .toList(),
                warnings,
                scan.messages(warnings));
    }

    private Optional<OutcomeColumn> outcomes(
            ArtifactContent content, ScoredTable table, ScoredTable other, List<Problem> warnings) {
        if (scan.outcomeColumn().isEmpty()) {
            return Optional.empty();
        }
        String name = scan.outcomeColumn().get();
        if (table.header().find(name).isEmpty() && other.header().find(name).isPresent()) {
            String absence =
                    "there is no column " + Records.quote(name) + ", so calibration is given for the other table only";
            warnings.add(Problem.of(EvidenceCode.OUTCOMES_IN_ONE_TABLE, absence)
                    .inFile(table.header().table())
                    .inColumn(name));
            return Optional.empty();
        }
        return scan.outcomes(table, content);
    }

    private static FeatureBins bins(FeatureWords words, int feature, ValueCounts values) {
        return words.isFlag(feature)
                ? new FeatureBins(values, List.of(), FeatureWords::number)
                : new FeatureBins(values, words.levels(feature), value -> words.of(feature, value));
    }

    private static List<DriftResult.Feature> features(
            Features features,
            FeatureWords words,
            List<FeatureBins> bins,
            PopulationTally before,
            PopulationTally after) {
        return IntStream.range(0, features.count())
                .mapToObj(feature -> new DriftResult.Feature(
                        words.column(feature),
                        features.label(feature),
                        bins.get(feature).stability(),
                        before.baselineRank(feature),
                        after.baselineRank(feature)))
                .toList();
    }

    private static List<DriftResult.Input> inputs(List<InputColumn> columns, Tally before, Tally after) {
        return IntStream.range(0, columns.size())
                .mapToObj(input -> new DriftResult.Input(
                        columns.get(input).name(),
                        rates(input, Oddity.MISSING, before, after),
                        rates(input, Oddity.UNSEEN, before, after),
                        columns.get(input).range().map(known -> rates(input, Oddity.OUT_OF_RANGE, before, after))))
                .toList();
    }

    private static DriftResult.Rates rates(int input, Oddity oddity, Tally before, Tally after) {
        return new DriftResult.Rates(
                new Proportion(before.count(input, oddity), before.rows()),
                new Proportion(after.count(input, oddity), after.rows()));
    }
}
