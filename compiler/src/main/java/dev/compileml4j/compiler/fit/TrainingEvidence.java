package dev.compileml4j.compiler.fit;

import dev.compileml4j.compiler.table.TrainingTable;
import dev.compileml4j.model.card.Card;
import dev.compileml4j.model.card.CardCounts;
import dev.compileml4j.model.card.CountedRow;
import dev.compileml4j.model.card.Differencing;
import dev.compileml4j.model.card.Differencing.Division;
import dev.compileml4j.model.card.EvidenceJson;
import dev.compileml4j.model.card.LineCounts;
import dev.compileml4j.model.card.Withholding;
import dev.compileml4j.model.provenance.ProvenanceWriter;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.engine.Grading;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.stats.outcomes.OutcomeCounts;
import dev.compileml4j.stats.sample.Column;
import dev.compileml4j.stats.sample.Sampling;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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
    public static Json.Obj metadata(ArtifactContent content, TrainingTable table, long[] latentMicro) {
        return new TrainingEvidence(table, content).metadata(latentMicro);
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

    private Json.Obj metadata(long[] latentMicro) {
        Optional<Card> card = Card.atBaseline(content);
        int[][] lineOfRow = card.map(this::lines).orElse(new int[0][]);
        Optional<CardCounts> counts = card.map(known -> count(known, lineOfRow));
        List<Withholding> tables = counts.map(CardCounts::withholdings).orElse(List.of());
        Json.Obj metadata = content.metadata();
        if (table.outcome().isPresent()) {
            Division bands = bands(content, latentMicro, counted);
            List<Division> divisions = new ArrayList<>(List.of(bands));
            IntStream.range(0, tables.size())
                    .forEach(each -> divisions.add(new Division(tables.get(each), lineOfRow[each])));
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

    /** By table and then by row. A number is taken as it was written, since encoding hides a special code. */
    private int[][] lines(Card card) {
        Map<String, double[]> numbers = new HashMap<>();
        for (Column column : table.columns()) {
            if (column instanceof Column.Numbers written) {
                numbers.put(column.name(), written.values());
            }
        }
        FeatureRows rows = new FeatureRows(table, content.features());
        int[][] lines = new int[card.tables().size()][rows.size()];
        for (int row = 0; row < rows.size(); row++) {
            double[] features = rows.get(row);
            for (int each = 0; each < lines.length; each++) {
                Input input = card.tables().get(each).input();
                double[] written = input.specialValues().isEmpty() ? null : numbers.get(input.column());
                lines[each][row] =
                        card.tables().get(each).lineOf(written == null ? features[input.feature()] : written[row]);
            }
        }
        return lines;
    }

    private CardCounts count(Card card, int[][] lineOfRow) {
        CardCounts counts = new CardCounts(card);
        int[] lines = new int[lineOfRow.length];
        for (int row = 0; row < table.rows(); row++) {
            for (int each = 0; each < lines.length; each++) {
                lines[each] = lineOfRow[each][row];
            }
            counts.add(lines, counted.apply(row));
        }
        return counts;
    }

    private static Division bands(ArtifactContent content, long[] latentMicro, IntFunction<CountedRow> counted) {
        Grading grading = new Grading(content);
        LineCounts counts = new LineCounts(content.bands().labels().size());
        int[] bandOfRow = new int[latentMicro.length];
        for (int row = 0; row < bandOfRow.length; row++) {
            bandOfRow[row] = grading.bandIndex(grading.latentInt(latentMicro[row]));
            counts.add(bandOfRow[row], counted.apply(row));
        }
        return new Division(new Withholding(counts.lines()), bandOfRow);
    }
}
