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
import dev.compileml4j.stats.sample.ColumnStore;
import dev.compileml4j.stats.sample.Sampling;
import dev.compileml4j.stats.sample.StoredNumbers;
import java.util.ArrayList;
import java.util.Arrays;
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
    public static Json.Obj metadata(ArtifactContent content, TrainingTable table, long[] latentMicro, int threads) {
        return new TrainingEvidence(table, content).metadata(latentMicro, threads);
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

    private Json.Obj metadata(long[] latentMicro, int threads) {
        Optional<Card> card = Card.atBaseline(content);
        ColumnStore store = ColumnStore.inHeap();
        List<StoredNumbers.Builder> lineOfRow = card.stream()
                .flatMap(known -> known.tables().stream())
                .map(unused -> new StoredNumbers.Builder(store))
                .toList();
        Optional<CardCounts> counts = card.map(known -> count(known, lineOfRow, threads));
        List<Withholding> tables = counts.map(CardCounts::withholdings).orElse(List.of());
        Json.Obj metadata = content.metadata();
        if (table.outcome().isPresent()) {
            Division bands = bands(content, latentMicro, counted);
            List<Division> divisions = new ArrayList<>(List.of(bands));
            IntStream.range(0, tables.size())
                    .forEach(each -> divisions.add(
                            new Division(tables.get(each), lineOfRow.get(each).build())));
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

    /** Also notes each row's line in each table. */
    private CardCounts count(Card card, List<StoredNumbers.Builder> lineOfRow, int threads) {
        CardCounts counts = new CardCounts(card);
        new FeatureRows(table, content.features()).inOrder(threads, block -> lines(card, block), block -> {
            for (int at = 0; at < block.linesOfRow.length; at++) {
                int[] lines = block.linesOfRow[at];
                counts.add(lines, counted.apply(block.from + at));
                for (int each = 0; each < lines.length; each++) {
                    lineOfRow.get(each).add(lines[each]);
                }
            }
        });
        return counts;
    }

    /** The lines of some consecutive rows, by row and then by table. */
    @SuppressWarnings("ArrayRecordComponent") // They are never compared.
    private record BlockLines(int from, int[][] linesOfRow) {}

    /** A number is taken as it was written, since encoding hides a special code. */
    private BlockLines lines(Card card, FeatureRows.Block block) {
        Characteristic[] tables = card.tables().toArray(Characteristic[]::new);
        int[] feature =
                Arrays.stream(tables).mapToInt(each -> each.input().feature()).toArray();
        int[] written = Arrays.stream(tables)
                .map(Characteristic::input)
                .mapToInt(input -> input.specialValues().isEmpty() ? -1 : block.positionOfNumbers(input.column()))
                .toArray();
        int[][] lines = new int[block.to() - block.from()][tables.length];
        for (int row = block.from(); row < block.to(); row++) {
            double[] features = block.features(row);
            for (int each = 0; each < tables.length; each++) {
                double value = written[each] < 0 ? features[feature[each]] : block.written(written[each], row);
                lines[row - block.from()][each] = tables[each].lineOf(value);
            }
        }
        return new BlockLines(block.from(), lines);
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
