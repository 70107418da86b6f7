package dev.compileml4j.governance.monitor;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.TableException;
import dev.compileml4j.governance.measure.FeatureWords;
import dev.compileml4j.governance.measure.ScoreSums;
import dev.compileml4j.governance.monitor.SourceFacts.InputRates;
import dev.compileml4j.model.provenance.RecordedProvenance;
import dev.compileml4j.model.provenance.TrainingPopulation;
import dev.compileml4j.model.provenance.TrainingPopulation.FeatureSpread;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.stats.binning.BinTally;
import dev.compileml4j.stats.binning.LabelBuckets;
import dev.compileml4j.stats.binning.StabilityBins;
import dev.compileml4j.stats.inference.Interval;
import dev.compileml4j.stats.inference.Proportion;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** The artifact's own record of training as a reference, with a sentence for each thing that it lacks. */
final class RecordedReference {
    private final Decider decider;
    private final ArtifactContent content;
    private final RecordedProvenance provenance;
    private final List<String> gaps = new ArrayList<>();

    private RecordedReference(Decider decider) {
        this.decider = decider;
        content = Artifacts.content(decider.artifact());
        provenance = new RecordedProvenance(content.metadata());
    }

    /**
     * @param currentHasLabels whether the current rows are records, whose rare labels can be told apart
     * @throws TableException if the artifact does not record even how its bands were filled
     */
    static ReferencePopulation of(Decider decider, boolean currentHasLabels) {
        RecordedReference recorded = new RecordedReference(decider);
        return TrainingPopulation.of(recorded.content)
                .map(population -> recorded.whole(population, currentHasLabels))
                .orElseGet(recorded::bandsAlone);
    }

    private ReferencePopulation whole(TrainingPopulation training, boolean currentHasLabels) {
        List<FeatureSpread> spreads = training.features();
        long rawMicro = decider.baselineMicro()
                + training.meanResidualMicro()
                + spreads.stream().mapToLong(FeatureSpread::meanMicro).sum();
        // One row at the recorded means stands for them all.
        ScoreSums means = new ScoreSums(content);
        means.add(rawMicro, 0, feature -> 2 * spreads.get(feature).meanMicro(), 1);
        boolean recalibrated = provenance.wasRecalibrated();
        Population figures =
                figures(training.bands(), means.meanPoints(), recalibrated ? Double.NaN : training.meanPdPpm() / 1e6);

        FeatureWords words = new FeatureWords(content.features());
        List<PsiBins> bins = new ArrayList<>();
        List<BinTally> tallies = new ArrayList<>();
        for (FeatureSpread spread : spreads) {
            int feature = bins.size();
            Optional<LabelBuckets> buckets = category(feature)
                    .map(category -> new LabelBuckets(category, currentHasLabels ? spread.buckets() : 0));
            StabilityBins cells = buckets.filter(each -> each.count() < spread.buckets())
                    .map(each -> StabilityBins.ofCodes(IntStream.range(0, each.codes())))
                    .orElse(spread.bins());
            bins.add(PsiBins.of(words, feature, cells, buckets));
            tallies.add(spread.tally()
                    .gathered(
                            cells.size(),
                            bin -> bin == spread.bins().missingBin()
                                    ? cells.missingBin()
                                    : Math.min(bin, cells.otherBin())));
        }
        return new ReferencePopulation(
                facts(true, figures.rows()),
                new PopulationProfile(figures, training.effectiveRows(), training.bands(), tallies, Optional.of(means)),
                Map.of(),
                bins);
    }

    private Optional<Input.Category> category(int feature) {
        return content.features().inputs().stream()
                .filter(input -> input.feature() == feature && input instanceof Input.Category)
                .map(Input.Category.class::cast)
                .findFirst();
    }

    private ReferencePopulation bandsAlone() {
        double[] rows = provenance.bandRows();
        if (rows.length != content.bands().labels().size()
                || Arrays.stream(rows).anyMatch(count -> count < 0)
                || Arrays.stream(rows).sum() < 1) {
            throw refusal("does not record its training rows");
        } else if (provenance.weightColumn().isPresent()) {
            throw refusal("was fitted with weights, and records its training rows without them");
        }
        BinTally bands = new BinTally(rows.length);
        for (int band = 0; band < rows.length; band++) {
            bands.add(band, (long) rows[band], rows[band]);
        }
        gaps.add("The artifact records only the training rows in each band, so there is no PSI of a feature and no"
                + " shift in score. A reference table gives them, and so does compiling again.");
        Population figures = figures(bands, Double.NaN, Double.NaN);
        return new ReferencePopulation(
                facts(false, figures.rows()),
                new PopulationProfile(figures, (double) figures.rows(), bands, List.of(), Optional.empty()),
                Map.of(),
                List.of());
    }

    private static TableException refusal(String fault) {
        return new TableException(Problem.of(
                MonitorCode.TRAINING_NOT_RECORDED,
                Sentence.of("the artifact " + fault + ", so it cannot be the reference. Give a table with ")
                        .then(Setting.REFERENCE)));
    }

    private Population figures(BinTally bands, double meanPoints, double meanPd) {
        long rows = IntStream.range(0, bands.size()).mapToLong(bands::rows).sum();
        return new Population(
                rows, Double.NaN, meanPoints, meanPd, Double.NaN, Optional.empty(), Optional.empty(), ranking());
    }

    /** That of rows which the model had not seen, if it is recorded. */
    private Optional<RankingPower> ranking() {
        return ranking("out_of_sample", false).or(() -> ranking("in_sample", true));
    }

    private Optional<RankingPower> ranking(String key, boolean inSample) {
        double gini = number(provenance.at(key, "gini").orElse(Json.NULL));
        Interval bounded = provenance.at(key, "gini_interval").orElse(Json.NULL) instanceof Json.Array ends
                        && ends.items().size() == 2
                ? new Interval(
                        gini, number(ends.items().get(0)), number(ends.items().get(1)))
                : new Interval(gini, Double.NaN, Double.NaN);
        Interval ks = new Interval(number(provenance.at(key, "ks").orElse(Json.NULL)), Double.NaN, Double.NaN);
        return Double.isNaN(gini) ? Optional.empty() : Optional.of(new RankingPower(bounded, ks, inSample));
    }

    private static double number(Json value) {
        if (value instanceof Json.Int whole) {
            return (double) whole.value();
        }
        return value instanceof Json.Real real ? real.value() : Double.NaN;
    }

    private SourceFacts facts(boolean hasContributions, long rows) {
        if (ranking().filter(RankingPower::inSample).isPresent()) {
            gaps.add(
                    "The recorded Gini is that of the training rows themselves, which flatter a model, so only a large fall from it is an alert.");
        }
        List<Input> inputs = content.features().inputs();
        List<InputRates> rates = inputs.stream()
                .flatMap(input -> input.training().stream())
                .map(shares ->
                        new InputRates(share(shares.missing(), rows), share(shares.other(), rows), share(0, rows)))
                .toList();
        // Those shares count each row once.
        boolean comparable =
                rates.size() == inputs.size() && provenance.weightColumn().isEmpty();
        return new SourceFacts(
                RowSource.TRAINING_RECORD,
                provenance.weightColumn(),
                hasContributions,
                List.of(),
                comparable ? rates : List.of(),
                List.of(),
                List.copyOf(gaps),
                List.of());
    }

    private static Proportion share(double share, long rows) {
        return new Proportion(Math.round(share * (double) rows), rows);
    }
}
