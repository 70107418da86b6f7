package dev.compileml4j.compiler.fit;

import dev.compileml4j.compiler.table.TrainingTable;
import dev.compileml4j.model.card.Card;
import dev.compileml4j.model.card.CardCounts;
import dev.compileml4j.model.card.Characteristic;
import dev.compileml4j.model.card.CountedRow;
import dev.compileml4j.model.card.Differencing;
import dev.compileml4j.model.card.Differencing.Division;
import dev.compileml4j.model.card.EvidenceJson;
import dev.compileml4j.model.card.LineCounts;
import dev.compileml4j.model.card.Withholding;
import dev.compileml4j.model.provenance.ProvenanceWriter;
import dev.compileml4j.runtime.engine.Grading;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.stats.outcomes.OutcomeCounts;
import dev.compileml4j.stats.sample.Column;
import dev.compileml4j.stats.sample.FoldPool;
import dev.compileml4j.stats.sample.Sampling;
import dev.compileml4j.stats.sample.StoredNumbers;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Counts the training rows behind each line, cell and band, and records what gives away nobody's outcome. */
public final class TrainingEvidence {
    private final TrainingTable table;
    private final ArtifactContent content;
    private final IntFunction<CountedRow> counted;

    private TrainingEvidence(TrainingTable table, ArtifactContent content) {
        this.table = table;
        this.content = content;
        this.counted =
                counted(table.flags().orElseGet(() -> new double[table.rows()]), table.weights(), table.sampling());
    }

    /** The content's metadata, with the evidence. The scores are those of the table's rows. */
    public static Json.Obj metadata(ArtifactContent content, TrainingTable table, long[] latentMicro, FoldPool pool) {
        return new TrainingEvidence(table, content).metadata(latentMicro, pool);
    }

    /** The outcomes of some scored rows by band, with NaN for the bad weights that are withheld. */
    public static List<OutcomeCounts> shownByBand(
            ArtifactContent content, long[] latentMicro, double[] flags, double[] weights, Sampling sampling) {
        return bands(content, latentMicro, counted(flags, weights, sampling))
                .lines()
                .shown();
    }

    private static IntFunction<CountedRow> counted(double[] flags, double[] weights, Sampling sampling) {
        double[] people = sampling.people();
        return row -> new CountedRow((long) sampling.counts()[row], people[row], weights[row], flags[row] == 1);
    }

    private Json.Obj metadata(long[] latentMicro, FoldPool pool) {
        Optional<Card> card = Card.atBaseline(content);
        Optional<CardCounts> counts = card.map(CardCounts::new);
        List<StoredNumbers> lineOfRow =
                card.map(known -> count(known, counts.orElseThrow(), pool)).orElse(List.of());
        List<Withholding> tables = counts.map(CardCounts::withholdings).orElse(List.of());
        Json.Obj metadata = content.metadata();
        if (table.outcome().isPresent()) {
            Division bands = bands(content, latentMicro, counted);
            List<Division> divisions = new ArrayList<>(List.of(bands));
            IntStream.range(0, tables.size())
                    .forEach(each -> divisions.add(new Division(tables.get(each), lineOfRow.get(each))));
            Differencing.prevent(divisions, table.sampling().people());
            metadata = ProvenanceWriter.withBandRates(metadata, bands.lines().shown());
        }
        return card.isEmpty()
                ? metadata
                : EvidenceJson.with(
                        metadata,
                        card.get()
                                .with(counts.orElseThrow()
                                        .evidence(tables, table.outcome().isPresent())));
    }

    /** Counts the rows, and gives for each table their lines. */
    private List<StoredNumbers> count(Card card, CardCounts counts, FoldPool pool) {
        FeatureRows rows = new FeatureRows(table, content.features());
        List<StoredNumbers> lineOfRow =
                pool.mapColumns(IntStream.range(0, card.tables().size()).boxed().toList(), rows.size(), each -> {
                    double[] lines = lines(card.tables().get(each), rows);
                    counts.addToTable(each, lines, counted);
                    return StoredNumbers.of(lines);
                });
        pool.eachColumn(card.grids().size(), rows.size(), grid -> counts.addToGrid(grid, lineOfRow, counted));
        return lineOfRow;
    }

    /** A number is taken as it was written, since encoding hides a special code. */
    private double[] lines(Characteristic characteristic, FeatureRows rows) {
        int input = content.features().inputs().indexOf(characteristic.input());
        double[] values = rows.column(input) instanceof Column.Numbers written
                        && !characteristic.input().specialValues().isEmpty()
                ? written.values().toArray()
                : rows.ofInput(input)[0];
        for (int row = 0; row < values.length; row++) {
            values[row] = characteristic.lineOf(values[row]);
        }
        return values;
    }

    private static Division bands(ArtifactContent content, long[] latentMicro, IntFunction<CountedRow> counted) {
        Grading grading = new Grading(content);
        LineCounts counts = new LineCounts(content.bands().labels().size());
        double[] bandOfRow = new double[latentMicro.length];
        for (int row = 0; row < bandOfRow.length; row++) {
            int band = grading.bandIndex(grading.latentInt(latentMicro[row]));
            bandOfRow[row] = band;
            counts.add(band, counted.apply(row));
        }
        return new Division(new Withholding(counts.lines()), StoredNumbers.of(bandOfRow));
    }
}
