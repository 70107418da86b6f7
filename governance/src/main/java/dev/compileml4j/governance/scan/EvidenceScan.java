package dev.compileml4j.governance.scan;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.data.block.BlockSource;
import dev.compileml4j.governance.measure.BandCounts;
import dev.compileml4j.model.provenance.RecordedProvenance;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.scoring.scan.OddColumn;
import dev.compileml4j.scoring.scan.ScanCollector;
import dev.compileml4j.scoring.scan.ScanDepth;
import dev.compileml4j.scoring.scan.ScanSummary;
import dev.compileml4j.scoring.scan.ScoredBlock;
import dev.compileml4j.scoring.scan.ScoredTable;
import dev.compileml4j.stats.read.OutcomeReader;
import dev.compileml4j.stats.read.RowOutcome;
import dev.compileml4j.stats.read.RowWeights;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Reads and decides a table once, for any number of collectors. It also gathers what they all need: each row's outcome and weight,
 * the rows in each band, and the state of the feed.
 *
 * <pre>{@code
 * try (EvidenceScan scan = new EvidenceScan(decider, source, options)) {
 *     GroupCollector groups = new GroupCollector(scan, settings);
 *     return groups.finish(scan.run(groups));
 * }
 * }</pre>
 */
public final class EvidenceScan implements AutoCloseable {
    private final Decider decider;
    private final TableSource source;
    private final boolean readsLog;
    private final ScanOptions options;
    private final ScoredTable table;
    private final RowWeights weights;
    private final List<RowOutcome> blockOutcomes = new ArrayList<>();
    private final List<ScanCollector> passengers = new ArrayList<>();
    private Optional<OutcomeReader> outcomes = Optional.empty();

    /** Opens the table, and throws a {@link TableException} if it cannot be read or lacks an input. */
    public EvidenceScan(Decider decider, TableSource source, ScanOptions options) {
        this(decider, source, Optional.empty(), options);
    }

    /** Scans the records of a decision log. The source gives only its name, and whether it holds features. */
    public static EvidenceScan ofLog(Decider decider, TableSource source, BlockSource records, ScanOptions options) {
        return new EvidenceScan(decider, source, Optional.of(records), options);
    }

    private EvidenceScan(Decider decider, TableSource source, Optional<BlockSource> logged, ScanOptions options) {
        this.readsLog = logged.isPresent();
        this.decider = decider;
        this.source = source;
        this.options = options;
        // Which outcomes are stray depends on the rows before them, so one thread reads a table that sets them aside.
        boolean inOrder =
                options.outcomeColumn().isPresent() && source.rejects().isPresent();
        int threads = inOrder ? 1 : options.threads();
        this.table = logged.map(records -> ScoredTable.of(decider, source, records, threads))
                .orElseGet(() -> ScoredTable.open(decider, source, threads));
        try {
            this.weights = new RowWeights(
                    table.header(),
                    options.weights(),
                    provenance().latestWeightColumn(),
                    name -> table.numberColumn(name, Setting.WEIGHT_COLUMN));
        } catch (TableException absent) {
            table.close();
            throw absent;
        }
        weights.column().ifPresent(column -> table.checkRows(weights::of));
    }

    public Decider decider() {
        return decider;
    }

    public ArtifactContent content() {
        return Artifacts.content(decider.artifact());
    }

    public RecordedProvenance provenance() {
        return new RecordedProvenance(content().metadata());
    }

    public TableSource source() {
        return source;
    }

    public boolean readsLog() {
        return readsLog;
    }

    public ScanOptions options() {
        return options;
    }

    /** For a collector to find its columns in, and to add its checks of a row to, before the scan runs. */
    public ScoredTable table() {
        return table;
    }

    /**
     * Has the scan read the outcome column, if the options name one. Unless another is stated, the bad value is the one
     * that the artifact records for a column of that name.
     *
     * @throws TableException if the table lacks the column
     */
    public void requireOutcomes() {
        if (outcomes.isEmpty() && options.outcomeColumn().isPresent()) {
            String name = options.outcomeColumn().get();
            OutcomeReader reader = new OutcomeReader(
                    table.header(),
                    table.header().require(name, Setting.OUTCOME_COLUMN),
                    options.badValue().or(() -> provenance().badValue(name)));
            if (table.setsRowsAside()) {
                table.checkRows(reader::refuseIfStray);
            }
            outcomes = Optional.of(reader);
        }
    }

    /** For a row of the block that is being collected. Its cell is read once, however many collectors ask. */
    public RowOutcome outcome(ScoredBlock block, int row) {
        if (outcomes.isEmpty()) {
            return RowOutcome.UNKNOWN;
        }
        for (int next = blockOutcomes.size(); next <= row; next++) {
            blockOutcomes.add(outcomes.get().read(block.records(), block.recordRow(next)));
        }
        return blockOutcomes.get(row);
    }

    public RowWeights weights() {
        return weights;
    }

    /** Of a row of the block that is being collected: 1 without weights, and 0 for a row that counts in no figure. */
    public double weight(ScoredBlock block, int row) {
        return weights.of(block.records(), block.recordRow(row));
    }

    /** Adds a collector to a scan that someone else will run. */
    public void carry(ScanCollector collector) {
        passengers.add(collector);
    }

    /** Gives the collectors every row with its whole decision. A broken feed is described, not refused. */
    public ScanEvidence run(ScanCollector... collectors) {
        return run(ScanDepth.EXPLAIN, collectors);
    }

    /** The same, for collectors that may need only scores. */
    public ScanEvidence run(ScanDepth depth, ScanCollector... collectors) {
        PooledLabels pooled = new PooledLabels(content().features(), table.header());
        BandCounts bands = new BandCounts(content().bands().labels());
        List<ScanCollector> all = new ArrayList<>(List.of(collectors));
        all.addAll(passengers);
        all.add(pooled);
        all.add(block -> {
            for (int row = 0; row < block.size(); row++) {
                bands.add(
                        block.batch().bandIndex(row),
                        block.batch().pdPpm(row),
                        outcome(block, row),
                        weight(block, row));
            }
            blockOutcomes.clear();
        });
        ScanSummary summary = table.forEach(depth, all.toArray(ScanCollector[]::new));

        if (summary.rows() > 0 && bands.rows() == 0) {
            throw weights.allZero();
        }
        List<OddColumn> odd =
                summary.oddColumns().stream().map(pooled::withoutRareExamples).toList();
        List<Problem> warnings = new ArrayList<>(summary.tableNotes());
        odd.stream().map(ScanEvidence::warningOf).forEach(warnings::add);
        outcomes.flatMap(OutcomeReader::finish).ifPresent(warnings::add);
        weights.warning().ifPresent(warnings::add);
        List<OddColumn> broken = odd.stream().filter(OddColumn::broken).toList();
        return new ScanEvidence(
                table.header().table(), summary, bands, weights.columnName(), broken, List.copyOf(warnings));
    }

    @Override
    public void close() {
        table.close();
    }
}
