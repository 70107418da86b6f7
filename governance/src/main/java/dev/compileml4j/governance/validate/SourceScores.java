package dev.compileml4j.governance.validate;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.data.block.Header;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.formats.binding.BoundModel;
import dev.compileml4j.formats.file.ModelFile;
import dev.compileml4j.formats.source.SourceModel;
import dev.compileml4j.governance.scan.EvidenceCode;
import dev.compileml4j.model.LatentMap;
import dev.compileml4j.model.provenance.RecordedProvenance;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.scoring.scan.ScoredBlock;
import dev.compileml4j.scoring.scan.ScoredTable;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** What the model behind an artifact gives for each row, and how far the artifact's raw score lies from that. */
public final class SourceScores {
    private final ArtifactContent content;
    private final BoundModel bound;
    private final LatentMap latentMap;

    /** For each of the model's features, the baseline of the artifact's feature from the same column, or NaN. */
    private final double[] baseline;

    private final DoubleStream.Builder margins = DoubleStream.builder();
    private long beyondBound;
    private String firstPlaceBeyond = "";
    private long rerouted;
    private double worstErrorMicro;

    SourceScores(SourceModel model, ArtifactContent content, ScoredTable table) {
        this.content = content;
        Header header = table.header();
        Map<Integer, Double> baselineOfColumn = new HashMap<>();
        for (Input input : content.features().inputs()) {
            header.find(input.column())
                    .ifPresent(column -> baselineOfColumn.put(
                            column, content.features().baseline().get(input.feature())));
        }
        // A model without feature names reads the columns that were compiled, used or not, in the table's order.
        Set<Integer> others = IntStream.range(0, header.size())
                .filter(column -> !baselineOfColumn.containsKey(column))
                .boxed()
                .collect(Collectors.toCollection(HashSet::new));
        new RecordedProvenance(content.metadata())
                .unusedColumns()
                .forEach(unused -> header.find(unused.name()).ifPresent(others::remove));
        bound = new BoundModel(model, header, others);
        bound.numberColumns().forEach(column -> table.numberColumn(header.name(column), Setting.MODEL));
        if (table.setsRowsAside()) {
            // A binding counts the unknown labels that it meets, so trying the rows takes one of its own.
            table.checkRows(new BoundModel(model, header, others)::margin);
        }
        baseline = bound.columns().stream()
                .mapToDouble(column -> baselineOfColumn.getOrDefault(column, Double.NaN))
                .toArray();
        latentMap = new RecordedProvenance(content.metadata()).latentMap().orElse(LatentMap.IDENTITY);
    }

    /** Reads the model's file, and refuses a table that the model cannot be run on. */
    public static SourceModel readModel(Path file, Artifact artifact, TableSource table) {
        SourceModel model = ModelFile.read(file);
        requireRecords(table, Artifacts.content(artifact).features());
        return model;
    }

    /** Refuses features in which the model would take our codes, or a baseline, for the values of its columns. */
    private static void requireRecords(TableSource table, Features features) {
        for (Input input : table.holdsEncodedFeatures() ? features.inputs() : List.<Input>of()) {
            if (!(input instanceof Input.Numeric number
                    && number.specialValues().isEmpty())) {
                Sentence fault = Sentence.of(Setting.MODEL)
                        .then(" reads the column " + Records.quote(input.column())
                                + " as records hold it. Give the records, without ")
                        .then(Setting.ENCODED);
                throw new TableException(Problem.of(EvidenceCode.MODEL_NEEDS_RECORDS, fault)
                        .inFile(table.toString())
                        .inColumn(input.column()));
            }
        }
    }

    void add(ScoredBlock block) {
        for (int row = 0; row < block.size(); row++) {
            double margin = bound.margin(block.records(), block.recordRow(row));
            margins.add(margin);
            long rawMicro = block.batch().rawMicro(row);
            double error = errorMicro(margin, rawMicro);
            if (error > boundMicro()) {
                double imputed = errorMicro(imputedMargin(block, row), rawMicro);
                rerouted += imputed <= boundMicro() ? 1 : 0;
                error = Double.isNaN(imputed) ? error : imputed;
            }
            if (error > boundMicro() && beyondBound++ == 0) {
                firstPlaceBeyond = block.records().place(block.recordRow(row));
            }
            worstErrorMicro = Math.max(worstErrorMicro, error);
        }
    }

    /** The source has its own routes for a gap, where the artifact takes the baseline. */
    private double imputedMargin(ScoredBlock block, int row) {
        double[] values = bound.row(block.records(), block.recordRow(row));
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
        return Math.abs((latentMap.intercept() + latentMap.slope() * margin)
                        * (double) content.model().microScale()
                - (double) rawMicro);
    }

    /** Half a micro unit for each tree and for the base, and a thousandth for the rounding of the doubles here. */
    double boundMicro() {
        return (content.model().trees().size() + 1) / 2.0 + 1e-3;
    }

    SourceModel model() {
        return bound.model();
    }

    /** By row. Call it once, after the last block. */
    double[] takeMargins() {
        return margins.build().toArray();
    }

    /** The rows that are further from the source than quantization explains, even with gaps filled alike. */
    long beyondBound() {
        return beyondBound;
    }

    String firstPlaceBeyond() {
        return firstPlaceBeyond;
    }

    /** The rows that differ only because the source routes a gap its own way. */
    long rerouted() {
        return rerouted;
    }

    double worstErrorMicro() {
        return worstErrorMicro;
    }

    List<Problem> notes() {
        return bound.problems();
    }
}
