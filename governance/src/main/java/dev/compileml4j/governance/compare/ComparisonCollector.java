package dev.compileml4j.governance.compare;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.governance.change.ProvenMove;
import dev.compileml4j.governance.scan.ChampionScan;
import dev.compileml4j.governance.scan.EvidenceScan;
import dev.compileml4j.governance.scan.ScanEvidence;
import dev.compileml4j.model.provenance.RecordedProvenance;
import dev.compileml4j.runtime.Batch;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.scoring.scan.OddColumn;
import dev.compileml4j.scoring.scan.ScanCollector;
import dev.compileml4j.scoring.scan.ScoredBlock;
import dev.compileml4j.scoring.scan.ScoredTable;
import dev.compileml4j.stats.read.WeightChoice;
import dev.compileml4j.stats.sample.Column;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;

/** Keeps both models' scores of each row of a scan, whose own artifact is the challenger. The scan must explain its rows. */
public final class ComparisonCollector implements ScanCollector {
    private static final int MOST_SEGMENTS = 200;
    private static final String NO_SEGMENT = "(missing)";
    private static final String RARE_SEGMENTS = "(rare segments)";

    private final EvidenceScan scan;
    private final ComparisonSettings settings;
    private final Optional<ChampionScan> artifact;
    private final OptionalInt scoreColumn;
    private final OptionalInt segmentColumn;
    private final Map<String, Integer> segments = new HashMap<>();
    private final PairedRows rows = new PairedRows();
    private final RowSet.Sums unscored = new RowSet.Sums();
    private final SwapDrivers drivers;

    /** Refuses a table that lacks a column. */
    public ComparisonCollector(EvidenceScan scan, ComparisonSettings settings) {
        this.scan = scan;
        this.settings = settings;
        ScoredTable table = scan.table();
        scan.requireOutcomes();
        artifact = settings.champion().map(champion -> new ChampionScan(scan, champion));
        scoreColumn = settings.championColumn().stream()
                .mapToInt(name -> table.numberColumn(name, Setting.CHAMPION_COLUMN))
                .findFirst();
        scoreColumn.ifPresent(column -> table.checkRows(this::scoreOf));
        segmentColumn = settings.segmentColumn().stream()
                .mapToInt(name -> table.header().require(name, Setting.SEGMENT_COLUMN))
                .findFirst();
        drivers = new SwapDrivers(scan.content(), settings.champion().map(Artifacts::content));
    }

    /** NaN for a gap. */
    private double scoreOf(Records records, int row) {
        int column = scoreColumn.orElseThrow();
        double score = records.isMissing(row, column) ? Double.NaN : records.number(row, column) + 0.0;
        if (Double.isInfinite(score)) {
            throw records.badCell(
                    row,
                    column,
                    ComparisonCode.CHAMPION_NOT_FINITE,
                    Sentence.of("is no score. Give a finite number, or leave it empty"));
        }
        return settings.gapCodes().contains(score) ? Double.NaN : score;
    }

    @Override
    public void add(ScoredBlock block) {
        Batch challenger = block.batch();
        Optional<Batch> champion = artifact.map(second -> second.decide(block).batch());
        for (int row = 0; row < block.size(); row++) {
            double weight = scan.weight(block, row);
            if (weight == 0) {
                continue;
            }
            double score = champion.isPresent()
                    ? (double) champion.get().latentMicro(row)
                    : scoreOf(block.records(), block.recordRow(row));
            if (Double.isNaN(score)) {
                unscored.add(scan.outcome(block, row), weight, Double.NaN, challenger.pdPpm(row));
            } else {
                rows.add(
                        score,
                        challenger.latentMicro(row),
                        weight,
                        scan.outcome(block, row),
                        segmentOf(block.records(), block.recordRow(row)));
                drivers.add(
                        challenger,
                        champion,
                        row,
                        champion.isPresent() ? (double) champion.get().latentInt(row) : score,
                        weight);
            }
        }
    }

    private int segmentOf(Records records, int row) {
        if (segmentColumn.isEmpty()) {
            return 0;
        }
        int column = segmentColumn.getAsInt();
        String label = records.isMissing(row, column)
                ? NO_SEGMENT
                : records.text(row, column).strip();
        int segment = segments.computeIfAbsent(label, unused -> segments.size());
        if (segment == MOST_SEGMENTS) {
            throw new TableException(problem(
                    ComparisonCode.TOO_MANY_SEGMENTS,
                    settings.segmentColumn(),
                    Sentence.of("has over " + MOST_SEGMENTS + " different values. Give ")
                            .then(Setting.SEGMENT_COLUMN)
                            .then(" a column of a few groups")));
        }
        return segment;
    }

    /** Refuses the table if no row has both scores, or it is not plain which way the champion's column runs */
    public HeadToHead finish(ScanEvidence evidence) {
        evidence.requireRows("the table has no rows to compare the models on");
        if (rows.size() == 0) {
            throw new TableException(problem(
                    ComparisonCode.NO_CHAMPION_SCORES,
                    settings.championColumn(),
                    Sentence.of("has no score in any row")));
        }
        List<Problem> problems = new ArrayList<>(evidence.warnings());
        List<OddColumn> odd =
                artifact.map(second -> second.oddColumns(evidence)).orElse(List.of());
        odd.forEach(column -> problems.add(ChampionScan.ofChampion(ScanEvidence.warningOf(column))));
        unusedWeights(evidence).ifPresent(problems::add);

        Optional<ColumnDirection> direction = settings.championColumn().map(name -> direction(problems));
        boolean higherIsSafer = direction.map(ColumnDirection::higherIsSafer).orElse(false);
        Contender challenger = Contender.of(scan.decider().artifact(), rows::challengerMicro);
        Contender champion = settings.champion()
                .map(old -> Contender.of(old, row -> (long) rows.champion(row)))
                .orElseGet(() -> Contender.ofColumn(rows, higherIsSafer));
        RowSet gaps = unscored.outOf(evidence.bands().total().weight());
        if (gaps.rows() > 0) {
            problems.add(problem(
                    ComparisonCode.CHAMPION_GAPS,
                    settings.championColumn(),
                    Sentence.of(String.format(
                            Locale.ROOT,
                            "has no score in %,.0f of %,.0f rows, which are left out of the comparison for both models",
                            gaps.rows(),
                            gaps.rows() + rows.size()))));
        }
        EqualRateSwap swap = EqualRateSwap.of(rows, champion, challenger, settings, higherIsSafer, drivers);
        if (swap.approvalRate() <= 0 || swap.approvalRate() >= 1) {
            problems.add(Problem.of(
                    ComparisonCode.NOTHING_TO_SWAP,
                    Sentence.of("the cutoff approves " + (swap.approvalRate() <= 0 ? "no" : "every")
                                    + " row, so nobody can be swapped. Give ")
                            .then(Setting.APPROVAL_RATE)
                            .then(", or a ")
                            .then(Setting.CUTOFF)
                            .then(
                                    direction.isPresent()
                                            ? " among the champion's scores"
                                            : " in the champion's latent_int")));
        }
        boolean outcomes = scan.options().outcomeColumn().isPresent();
        return new HeadToHead(
                settings,
                rows.size(),
                evidence.weightColumn(),
                direction,
                gaps,
                outcomes ? Optional.of(RankingDuel.of("all", rows, rows.all(), champion.risk())) : Optional.empty(),
                outcomes ? bySegment(champion) : List.of(),
                champion.counts(rows),
                challenger.counts(rows).orElseThrow(),
                CrossTable.ofBands(rows, champion, challenger),
                CrossTable.ofActions(rows, champion, challenger),
                swap,
                artifact.map(both -> logOddsMoves(
                        champion.pdPpm().orElseThrow(), challenger.pdPpm().orElseThrow())),
                Stream.concat(evidence.broken().stream(), odd.stream().filter(OddColumn::broken))
                        .toList(),
                List.copyOf(problems));
    }

    private ColumnDirection direction(List<Problem> problems) {
        Optional<ColumnDirection> plain = ColumnDirection.infer(rows);
        if (settings.higherIsSafer().isEmpty()) {
            return plain.orElseThrow(() -> new TableException(problem(
                    ComparisonCode.CHAMPION_DIRECTION_UNCLEAR,
                    settings.championColumn(),
                    Sentence.of("does not show plainly whether a higher score is safer or riskier. Say which with ")
                            .then(Setting.CHAMPION_HIGHER))));
        }
        ColumnDirection stated = new ColumnDirection(settings.higherIsSafer().get(), Optional.empty());
        plain.filter(found -> found.higherIsSafer() != stated.higherIsSafer())
                .ifPresent(found -> problems.add(problem(
                        ComparisonCode.CHAMPION_DIRECTION_DOUBTFUL,
                        settings.championColumn(),
                        Sentence.of("is read as higher for " + stated.higher() + ", but looks higher for "
                                        + found.higher() + ": "
                                        + found.evidence().orElseThrow() + ". Check ")
                                .then(Setting.CHAMPION_HIGHER))));
        return stated;
    }

    /** The default weights are the challenger's, and both models must be measured with the same. */
    private Optional<Problem> unusedWeights(ScanEvidence evidence) {
        return settings.champion()
                .filter(old -> evidence.weightColumn().isEmpty()
                        && scan.options().weights().equals(WeightChoice.RECORDED))
                .flatMap(old -> new RecordedProvenance(Artifacts.content(old).metadata()).latestWeightColumn())
                .filter(name -> scan.table().header().find(name).isPresent())
                .map(name -> problem(
                        ComparisonCode.CHAMPION_WEIGHTS_UNUSED,
                        Optional.of(name),
                        Sentence.of(
                                        "holds the champion's weights, but not the challenger's, so each row counts once. To use it, pass ")
                                .then(Setting.WEIGHT_COLUMN, name)));
    }

    /** Rare labels are pooled and not named, since a label with its outcomes could point at the few who have it. */
    private List<RankingDuel> bySegment(Contender champion) {
        int[] size = new int[Math.max(1, segments.size())];
        rows.all().forEach(row -> size[rows.segment(row)]++);
        IntPredicate rare = segment -> size[segment] < Column.FEWEST_ROWS_OF_A_LABEL;
        Map<String, IntPredicate> shown = new LinkedHashMap<>();
        new TreeMap<>(segments).forEach((label, own) -> {
            if (!rare.test(own)) {
                shown.put(label, segment -> segment == own);
            }
        });
        if (shown.size() < segments.size()) {
            shown.merge(RARE_SEGMENTS, rare, IntPredicate::or);
        }
        return shown.entrySet().stream()
                .map(one -> RankingDuel.of(
                        one.getKey(),
                        rows,
                        rows.all().filter(row -> one.getValue().test(rows.segment(row))),
                        champion.risk()))
                .toList();
    }

    private DoubleSummaryStatistics logOddsMoves(IntUnaryOperator was, IntUnaryOperator now) {
        return rows.all()
                .mapToDouble(row -> was.applyAsInt(row) == now.applyAsInt(row)
                        ? 0
                        : ProvenMove.logOdds(now.applyAsInt(row)) - ProvenMove.logOdds(was.applyAsInt(row)))
                .summaryStatistics();
    }

    private Problem problem(ComparisonCode code, Optional<String> column, Sentence predicate) {
        String name = column.orElseThrow();
        return scan.table()
                .header()
                .problem(
                        code,
                        name,
                        Sentence.of("column " + Records.quote(name) + " ").then(predicate));
    }
}
