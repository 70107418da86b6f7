package dev.compileml4j.governance.validate;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.TableException;
import dev.compileml4j.formats.source.SourceModel;
import dev.compileml4j.governance.stats.Calibration;
import dev.compileml4j.governance.stats.CalibrationTally;
import dev.compileml4j.governance.stats.EvidenceCode;
import dev.compileml4j.governance.stats.Feed;
import dev.compileml4j.governance.stats.OutcomeColumn;
import dev.compileml4j.governance.stats.OutcomeColumn.Outcome;
import dev.compileml4j.governance.stats.Ranking;
import dev.compileml4j.model.provenance.Recorded;
import dev.compileml4j.runtime.Batch;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.scoring.scan.ScoredTable;
import dev.compileml4j.scoring.scan.Work;
import dev.compileml4j.stats.ranking.Discrimination;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** One table as the runtime decided it. A few numbers for each row are in memory, and the features are on disk. */
final class Book {
    private static final double SIX_DECIMALS = 1e-6;

    final FeatureSpool features;
    final UnusedValues unused;
    final Feed feed;
    final int[] latentMicro;
    final int[] latentInt;
    final int[] band;
    final int[] pdPpm;

    /** 1 for bad, 0 for good and NaN for not known. */
    final double[] outcome;

    final Optional<Calibration> calibration;
    final Optional<Ranking> ranking;
    final Optional<SourceScores> source;
    final List<Problem> warnings = new ArrayList<>();

    /** Reads the whole table. The caller closes {@code features} and {@code unused}. */
    Book(
            Decider decider,
            ScoredTable table,
            Settings settings,
            Optional<SourceModel> model,
            FeatureSpool features,
            UnusedValues unused) {
        this.features = features;
        this.unused = unused;
        ArtifactContent content = ArtifactContent.of(decider.artifact());
        Optional<OutcomeColumn> column = settings.scan().outcomes(table, content);
        source = model.map(imported -> new SourceScores(imported, content, table));
        CalibrationTally rates = new CalibrationTally(content.bands().labels());
        IntStream.Builder micros = IntStream.builder();
        IntStream.Builder scores = IntStream.builder();
        IntStream.Builder bands = IntStream.builder();
        IntStream.Builder pds = IntStream.builder();
        DoubleStream.Builder outcomes = DoubleStream.builder();
        feed = Feed.read(table, content.features(), Work.SCORE, block -> {
            features.add(block.size(), block::feature);
            unused.add(block);
            source.ifPresent(scored -> scored.add(block));
            Batch batch = block.batch();
            for (int row = 0; row < block.size(); row++) {
                micros.add((int) batch.latentMicro(row));
                scores.add((int) batch.latentInt(row));
                bands.add(batch.bandIndex(row));
                pds.add(batch.pdPpm(row));
                Outcome known = column.isPresent() ? column.get().read(block, row) : Outcome.UNKNOWN;
                outcomes.add(known == Outcome.UNKNOWN ? Double.NaN : known == Outcome.BAD ? 1 : 0);
                if (known != Outcome.UNKNOWN) {
                    rates.add(batch.bandIndex(row), batch.pdPpm(row), known == Outcome.BAD);
                }
            }
        });
        if (feed.tally().rows() == 0) {
            throw new TableException(Problem.of(
                            EvidenceCode.NO_ROWS,
                            "has no rows to measure the artifact on. Check how they were selected")
                    .inFile(table.header().table()));
        }
        latentMicro = micros.build().toArray();
        latentInt = scores.build().toArray();
        band = bands.build().toArray();
        pdPpm = pds.build().toArray();
        outcome = outcomes.build().toArray();
        calibration = rates.result();
        ranking = Ranking.of(latentMicro, outcome);
        warnings.addAll(feed.notes());
        column.flatMap(OutcomeColumn::finish).ifPresent(warnings::add);
        source.ifPresent(scored -> warnings.addAll(scored.notes()));
    }

    int rows() {
        return band.length;
    }

    int outcomeRows() {
        return calibration.map(rates -> (int) rates.rows()).orElse(0);
    }

    boolean hasBothOutcomes() {
        return ranking.isPresent();
    }

    /** The artifact's Gini; NaN without both outcomes. */
    double gini() {
        return ranking.map(found -> found.figures().gini()).orElse(Double.NaN);
    }

    /** The Gini of any score, over the rows that have an outcome. */
    double giniOf(IntToDoubleFunction scoreOfRow) {
        if (!hasBothOutcomes()) {
            return Double.NaN;
        }
        return Discrimination.of(
                        rowsWithOutcome().mapToDouble(scoreOfRow).toArray(),
                        rowsWithOutcome().mapToDouble(row -> outcome[row]).toArray())
                .gini();
    }

    /** Whether this has the size and the Gini of the table that the artifact was compiled on. */
    boolean isTrainingTable(Recorded recorded) {
        return hasBothOutcomes()
                && recorded.number("data", "rows").stream().anyMatch(rows -> rows == rows() || rows == outcomeRows())
                && recorded.number("in_sample", "gini").stream()
                        .anyMatch(gini -> Math.abs(gini - gini()) <= SIX_DECIMALS);
    }

    IntStream rowsWithOutcome() {
        return IntStream.range(0, rows()).filter(row -> !Double.isNaN(outcome[row]));
    }

    /** Whether a row is one of {@code wanted} rows that lie evenly among {@code all}. */
    static boolean isSampled(int row, int wanted, int all) {
        return (long) row * wanted % all < wanted;
    }
}
