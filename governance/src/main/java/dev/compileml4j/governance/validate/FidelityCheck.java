package dev.compileml4j.governance.validate;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.data.block.Header;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.formats.ModelReading;
import dev.compileml4j.formats.binding.BoundModel;
import dev.compileml4j.formats.file.ModelFile;
import dev.compileml4j.formats.source.SourceModel;
import dev.compileml4j.formats.stated.ModelReadingJson;
import dev.compileml4j.governance.scan.EvidenceCode;
import dev.compileml4j.governance.scan.EvidenceScan;
import dev.compileml4j.model.LatentMap;
import dev.compileml4j.model.provenance.ModelOrigin;
import dev.compileml4j.model.provenance.RecordedProvenance;
import dev.compileml4j.model.provenance.SourceScale;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.contract.Reading;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.scoring.scan.ScanCollector;
import dev.compileml4j.scoring.scan.ScoredBlock;
import dev.compileml4j.scoring.scan.ScoredTable;
import dev.compileml4j.stats.inference.Proportion;
import dev.compileml4j.stats.inference.Significance;
import dev.compileml4j.stats.inference.WeightSum;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Check 3: how far the artifact's score lies from that of the model that it was compiled from, on every row. */
public final class FidelityCheck implements ScanCollector {
    private final CheckResult.Builder evidence = new CheckResult.Builder();
    private final EvidenceScan scan;
    private final ArtifactContent content;
    private final RecordedProvenance recorded;
    private final BoundModel bound;
    private final BoundModel uncounted;
    private final LatentMap latentMap;

    /** Whether the artifact holds the source's leaves, and so is held to its scores row by row. */
    private final boolean keepsSource;

    /** Whether it also claims the source's routes for gaps and unseen labels. */
    private final boolean exact;

    private final @Nullable GapTrial gaps;
    private final Map<Integer, Input> inputOfFeature = new HashMap<>();
    private final double boundMicro;

    /** For each of the model's features, the baseline of the artifact's feature from the same column, or NaN. */
    private final double[] baseline;

    private final DoubleStream.Builder margins = DoubleStream.builder();
    private double worstErrorMicro;
    private String firstPlaceBeyond = "";

    /** The rows that are further from the source than quantization explains, even with gaps filled alike. */
    private long beyondBound;

    /** The rows that differ only because the source routes a gap its own way. */
    private long rerouted;

    /** Of those beyond the bound, the rows with an unseen category, for which the source has a route of its own too. */
    private long unseen;

    /** Of those beyond the bound, the rows with a label that only the artifact knows in that spelling. */
    private long respelt;

    // The rows that do and do not get the source's score, whatever the cause.
    private WeightSum differing = WeightSum.NONE;
    private WeightSum agreeing = WeightSum.NONE;

    public FidelityCheck(SourceModel model, EvidenceScan scan) {
        this.scan = scan;
        content = scan.content();
        recorded = scan.provenance();
        ScoredTable table = scan.table();
        Header header = table.header();
        Map<Integer, Double> baselineOfColumn = new HashMap<>();
        for (Input input : content.features().inputs()) {
            double base = content.features().baseline().get(input.feature());
            header.find(input.column()).ifPresent(column -> baselineOfColumn.put(column, base));
        }
        // A model without feature names reads the columns that were compiled, used or not, in the table's order.
        Set<Integer> others = IntStream.range(0, header.size())
                .filter(column -> !baselineOfColumn.containsKey(column))
                .boxed()
                .collect(Collectors.toCollection(HashSet::new));
        recorded.unusedColumns().forEach(unused -> header.find(unused.name()).ifPresent(others::remove));
        bound = new BoundModel(model, header, others);
        bound.numberColumns().forEach(column -> table.numberColumn(header.name(column), Setting.MODEL));
        uncounted = new BoundModel(model, header, others);
        if (table.setsRowsAside()) {
            table.checkRows(uncounted::margin);
        }
        for (Input input : content.features().inputs()) {
            IntStream.range(0, model.features().size())
                    .filter(feature -> header.find(input.column())
                            .equals(OptionalInt.of(bound.columns().get(feature))))
                    .forEach(feature -> inputOfFeature.put(feature, input));
        }
        baseline = bound.columns().stream()
                .mapToDouble(column -> baselineOfColumn.getOrDefault(column, Double.NaN))
                .toArray();
        latentMap = recorded.latentMap().orElse(LatentMap.IDENTITY);
        // Half a micro unit for each of the source's trees and for its base, and a thousandth for the rounding of the
        // doubles here.
        boundMicro = (model.trees().size() + 1) / 2.0 + 1e-3;
        // Another compiler records no mode; then as many trees as the source has mean that they were kept.
        keepsSource = recorded.latentMap().isPresent()
                ? recorded.origin().filter(ModelOrigin::keepsSource).isPresent()
                : model.trees().size() == content.model().trees().size();
        exact = recorded.equalsSourceEverywhere();
        gaps = keepsSource
                ? new GapTrial(
                        content,
                        inputOfFeature,
                        model.trees().size(),
                        (row, rawMicro) -> errorMicro(model.margin(row), rawMicro) > boundMicro)
                : null;
    }

    /** Reads the model as it was compiled, but for what is stated now, and refuses a table in which it would take our codes, or a baseline, for its values. */
    public static SourceModel readModel(Path file, ModelReading stated, Artifact artifact, TableSource table) {
        ModelReading compiled =
                ModelReadingJson.recordedIn(Artifacts.content(artifact).metadata());
        SourceModel model = ModelFile.read(file, compiled.overriddenBy(stated));
        for (Input input : Artifacts.content(artifact).features().inputs()) {
            boolean plain = input instanceof Input.Numeric number
                    && number.specialValues().isEmpty();
            if (table.holdsEncodedFeatures() && !plain) {
                Sentence fault = Sentence.of(Setting.MODEL)
                        .then(" reads the column " + Records.quote(input.column())
                                + " as records hold it. Give the records, without ")
                        .then(Setting.ENCODED);
                throw new TableException(Problem.of(EvidenceCode.MODEL_NEEDS_RECORDS, fault)
                        .inFile(table.toString())
                        .inColumn(input.column()));
            }
        }
        return model;
    }

    @Override
    public void add(ScoredBlock block) {
        for (int row = 0; row < block.size(); row++) {
            double margin = bound.margin(block.records(), block.recordRow(row));
            margins.add(margin);
            double weight = scan.weight(block, row);
            if (weight == 0) {
                continue;
            }
            long rawMicro = block.batch().rawMicro(row);
            double error = errorMicro(margin, rawMicro);
            if (error <= boundMicro) {
                agreeing = agreeing.plus(weight);
                if (gaps != null && gaps.wantsRows()) {
                    gaps.add(block, row, sourceRow(block, row));
                }
            } else {
                differing = differing.plus(weight);
                double imputed = exact ? Double.NaN : errorMicro(imputedMargin(block, row), rawMicro);
                rerouted += imputed <= boundMicro ? 1 : 0;
                error = Double.isNaN(imputed) ? error : imputed;
            }
            if (error > boundMicro) {
                beyondBound++;
                if (!exact && hasUnseenCategory(block, row)) {
                    unseen++;
                } else if (hasRespeltLabel(block, row)) {
                    respelt++;
                } else if (firstPlaceBeyond.isEmpty()) {
                    firstPlaceBeyond = block.records().place(block.recordRow(row));
                }
            }
            worstErrorMicro = Math.max(worstErrorMicro, error);
        }
    }

    /** By a binding of its own, since a binding counts the unknown labels that it meets. */
    private double[] sourceRow(ScoredBlock block, int row) {
        return uncounted.row(block.records(), block.recordRow(row));
    }

    /** The artifact ignores a label's letter case, where the source takes another spelling for an unseen label or a gap. */
    private boolean hasRespeltLabel(ScoredBlock block, int row) {
        double[] values = sourceRow(block, row);
        List<Input> inputs = content.features().inputs();
        return inputOfFeature.entrySet().stream()
                .filter(input -> bound.model().features().get(input.getKey()).isLabelled())
                .anyMatch(input -> !(values[input.getKey()] >= 0)
                        && block.reading(row, inputs.indexOf(input.getValue())) == Reading.PRESENT);
    }

    private boolean hasUnseenCategory(ScoredBlock block, int row) {
        return IntStream.range(0, content.features().inputs().size())
                .anyMatch(input -> block.reading(row, input) == Reading.UNSEEN);
    }

    /** Another compiler, or the first release, gives a gap the baseline where the source has a route of its own. */
    private double imputedMargin(ScoredBlock block, int row) {
        double[] values = sourceRow(block, row);
        boolean hasGaps = false;
        for (int i = 0; i < values.length; i++) {
            if (Double.isNaN(values[i]) && !bound.model().features().get(i).isLabelled()) {
                values[i] = baseline[i];
                hasGaps = true;
            }
        }
        return hasGaps ? bound.model().margin(values) : Double.NaN;
    }

    private double errorMicro(double margin, long rawMicro) {
        double latent = latentMap.intercept() + latentMap.slope() * margin;
        return Math.abs(latent * (double) content.model().microScale() - (double) rawMicro);
    }

    /** What the model could not read. */
    public List<Problem> warnings() {
        return bound.problems();
    }

    /** Call it once, after the scan has ended. */
    public CheckResult run(ValidationRows table, GateLimits limits) {
        int riskPerOutput =
                recorded.sourceScale().filter(SourceScale::higherIsSafer).isPresent() ? -1 : 1;
        return keepsSource
                ? rowByRow(limits)
                : new DistilledFidelity(
                                table,
                                margins.build()
                                        .map(margin -> riskPerOutput * margin)
                                        .toArray(),
                                limits)
                        .run();
    }

    private CheckResult rowByRow(GateLimits limits) {
        WeightSum all = differing.plus(agreeing);
        double share = differing.weight() / all.weight();
        evidence.figure("rows_beyond_bound", (double) beyondBound)
                .figure("worst_error_micro", worstErrorMicro)
                .figure("bound_micro", boundMicro)
                .figure("rows_with_rerouted_gaps", (double) rerouted)
                .figure("differing_share", share)
                .figure("max_differing_share", limits.maxDifferingShare());
        describeTrial();
        if (differing.rows() == 0) {
            return evidence.conclude(
                    "Every row is within %.1f micro units of the source; the quantization bound is %.1f.",
                    worstErrorMicro, boundMicro);
        }
        if (share > limits.maxDifferingShare()) {
            double chance = Significance.chanceOfCount(Proportion.of(differing, agreeing), limits.maxDifferingShare());
            evidence.material(
                    chance < limits.significance(),
                    "%.1f%% of the rows do not get the source's score, and the limit is %.1f%%.",
                    100 * share,
                    100 * limits.maxDifferingShare());
        }
        describeCauses();
        return evidence.conclude(
                "%,d of %,d rows are further from the source than the quantization bound of %.1f micro units.",
                differing.rows(), all.rows(), boundMicro);
    }

    private void describeTrial() {
        List<String> columns = gaps == null ? List.of() : gaps.reroutedColumns();
        if (columns.isEmpty()) {
            return;
        }
        String fault = "A record with a gap in %s would not get the source's score. ";
        if (exact) {
            evidence.material(true, fault + "Is this the model that was compiled?", Records.quote(columns));
        } else {
            evidence.advise(fault + "So this is no direct import: compile it again for one.", Records.quote(columns));
        }
    }

    private void describeCauses() {
        if (rerouted > 0) {
            evidence.advise(
                    "In %,d of them a missing value takes the baseline here, and its own route in the source.",
                    rerouted);
        }
        if (unseen > 0) {
            evidence.advise("In %,d of them a category is one that the artifact has not seen.", unseen);
        }
        if (respelt > 0) {
            evidence.advise(
                    "In %,d of them a label is known here, but spelt otherwise than the source knows it.", respelt);
        }
        long others = beyondBound - unseen - respelt;
        if (others > 0 && recorded.thresholdsWereRounded()) {
            evidence.advise("The thresholds were rounded, which can explain %,d of them.", others);
        } else if (others > 0) {
            // No sampling is involved: one such row proves that these are not the source's trees.
            evidence.material(
                    true,
                    "Nothing explains %,d of them, and the first is on %s. Is this the model that was compiled?",
                    others,
                    firstPlaceBeyond);
        }
    }
}
