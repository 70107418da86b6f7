package dev.compileml4j.governance.monitor;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.data.block.Header;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.governance.measure.FeatureWords;
import dev.compileml4j.governance.scan.ApprovalLine;
import dev.compileml4j.governance.scan.EvidenceCode;
import dev.compileml4j.governance.scan.EvidenceScan;
import dev.compileml4j.governance.scan.ScanEvidence;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.InputColumn;
import dev.compileml4j.runtime.json.ShortestDouble;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.scoring.scan.FeedCounts.Oddity;
import dev.compileml4j.scoring.scan.OddColumn;
import dev.compileml4j.scoring.scan.ScanCollector;
import dev.compileml4j.scoring.scan.ScanSummary;
import dev.compileml4j.scoring.scan.ScoredBlock;
import dev.compileml4j.stats.binning.ValueCounts;
import dev.compileml4j.stats.inference.Proportion;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Collects the reference table's scan, and then scans the current table itself. They cannot be read side by side, since
 * the reference decides each feature's bins.
 */
public final class DriftCollector implements ScanCollector {
    private static final String NO_ROWS = "there are no rows to compare. Check the extract";

    private final EvidenceScan current;
    private final Optional<ApprovalLine> line;
    private final Features features;
    private final FeatureWords words;
    private final List<ValueCounts> referenceValues;
    private final PopulationCollector before;
    private final List<Problem> warnings = new ArrayList<>();

    /** Both are open already, so that a fault in the second's header does not wait for a scan of the first. */
    public DriftCollector(EvidenceScan reference, EvidenceScan current, Optional<ApprovalLine> line) {
        this.line = line;
        this.current = current;
        features = reference.content().features();
        words = new FeatureWords(features);
        referenceValues = IntStream.range(0, features.count())
                .mapToObj(feature -> new ValueCounts(words.levels(feature).size()))
                .toList();
        before = new PopulationCollector(reference, line, feature -> referenceValues.get(feature)::add);
        reference.options().outcomeColumn().ifPresent(name -> {
            findOutcomes(name, reference, current);
            findOutcomes(name, current, reference);
        });
    }

    /** Call it before opening either table, which would take from standard input what the other needs. */
    public static void requireSeparate(TableSource reference, TableSource current) {
        if (reference.isStandardInput() && current.isStandardInput()) {
            throw new TableException(Problem.of(
                    EvidenceCode.STANDARD_INPUT_TWICE,
                    "only one of the two tables can be standard input. Give the other as a file"));
        }
    }

    /** One of the tables may lack the column, as recent applications do. */
    private void findOutcomes(String name, EvidenceScan scan, EvidenceScan other) {
        Header header = scan.table().header();
        if (header.find(name).isEmpty() && other.table().header().find(name).isPresent()) {
            String absence =
                    "there is no column " + Records.quote(name) + ", so calibration is given for the other table only";
            warnings.add(header.problem(EvidenceCode.OUTCOMES_IN_ONE_TABLE, name, Sentence.of(absence)));
        } else {
            scan.requireOutcomes();
        }
    }

    @Override
    public void add(ScoredBlock block) {
        before.add(block);
    }

    /** Scans the current table, and compares it with what the reference's scan found. */
    public PopulationShift finish(ScanEvidence reference) {
        reference.requireRows(NO_ROWS);
        List<PsiBins> bins =
                IntStream.range(0, features.count()).mapToObj(this::bins).toList();
        PopulationCollector after = new PopulationCollector(current, line, feature -> bins.get(feature)::addCurrent);
        ScanEvidence later = current.run(after);
        later.requireRows(NO_ROWS);
        PopulationShift.Population earlier = before.population(reference);
        line.flatMap(drawn -> drawn.warningIfOneSided(
                        earlier.actions().orElseThrow().approved().count(),
                        earlier.rows(),
                        current.content().scale()))
                .ifPresent(warnings::add);
        warnings.addAll(reference.warnings());
        warnings.addAll(later.warnings());

        Artifact artifact = current.decider().artifact();
        long[] bandsBefore = reference.bands().rowsByBand();
        long[] bandsAfter = later.bands().rowsByBand();
        Stream<OddColumn> broken = Stream.concat(reference.broken().stream(), later.broken().stream());
        return new PopulationShift(
                line,
                earlier,
                after.population(later),
                Stability.of(artifact.bandLabels(), bandsBefore, bandsAfter),
                after.sums.minus(before.sums),
                features(bins, after),
                inputs(artifact.inputs(), reference.summary(), later.summary()),
                broken.distinct().toList(),
                List.copyOf(warnings));
    }

    private PsiBins bins(int feature) {
        ValueCounts values = referenceValues.get(feature);
        return words.isFlag(feature)
                ? new PsiBins(values, List.of(), ShortestDouble::brief)
                : new PsiBins(values, words.levels(feature), value -> words.of(feature, value));
    }

    private List<PopulationShift.Feature> features(List<PsiBins> bins, PopulationCollector after) {
        return IntStream.range(0, features.count())
                .mapToObj(feature -> new PopulationShift.Feature(
                        words.column(feature),
                        features.label(feature),
                        bins.get(feature).stability(),
                        before.baselineRank(feature),
                        after.baselineRank(feature)))
                .toList();
    }

    private static List<PopulationShift.Input> inputs(
            List<InputColumn> columns, ScanSummary before, ScanSummary after) {
        return IntStream.range(0, columns.size())
                .mapToObj(input -> new PopulationShift.Input(
                        columns.get(input).name(),
                        rates(input, Oddity.MISSING, before, after),
                        rates(input, Oddity.UNSEEN, before, after),
                        columns.get(input).range().map(known -> rates(input, Oddity.OUT_OF_RANGE, before, after))))
                .toList();
    }

    private static PopulationShift.Rates rates(int input, Oddity oddity, ScanSummary before, ScanSummary after) {
        return new PopulationShift.Rates(
                new Proportion(before.count(input, oddity), before.rows()),
                new Proportion(after.count(input, oddity), after.rows()));
    }
}
