package dev.compileml4j.governance.validate;

import dev.compileml4j.data.Setting;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.governance.scan.ChampionScan;
import dev.compileml4j.governance.scan.EvidenceScan;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.scoring.scan.ScanCollector;
import dev.compileml4j.scoring.scan.ScoredBlock;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** A champion's score for each row of a scan, from a column or from another artifact. */
public final class ChampionRows implements ScanCollector {
    private final DoubleStream.Builder scores = DoubleStream.builder();
    private final Function<ScoredBlock, IntToDoubleFunction> scoresOfBlock;

    /** The column, whose direction is not known. An artifact's score always rises with risk. */
    private final Optional<String> column;

    private ChampionRows(Function<ScoredBlock, IntToDoubleFunction> scoresOfBlock, Optional<String> column) {
        this.scoresOfBlock = scoresOfBlock;
        this.column = column;
    }

    public static ChampionRows ofColumn(EvidenceScan scan, String name) {
        int column = scan.table().numberColumn(name, Setting.CHAMPION_COLUMN);
        scan.table().checkRows((records, row) -> scoreIn(records, row, column));
        return new ChampionRows(
                block -> row -> scoreIn(block.records(), block.recordRow(row), column), Optional.of(name));
    }

    private static double scoreIn(Records records, int row, int column) {
        return records.isMissing(row, column) ? Double.NaN : records.number(row, column);
    }

    public static ChampionRows ofArtifact(EvidenceScan scan, Artifact artifact) {
        ChampionScan champion = new ChampionScan(scan, artifact);
        return new ChampionRows(block -> champion.decide(block).batch()::latentMicro, Optional.empty());
    }

    @Override
    public void add(ScoredBlock block) {
        IntStream.range(0, block.size()).mapToDouble(scoresOfBlock.apply(block)).forEach(scores);
    }

    /** Call it once, after the scan has ended. Empty, with an advisory, if the two cannot be compared. */
    Optional<GiniGap> compare(ValidationRows table, CheckResult.Builder evidence) {
        double[] byRow = scores.build().toArray();
        long unscored =
                table.rowsWithOutcome().filter(row -> Double.isNaN(byRow[row])).count();
        evidence.figure("rows", (double) (table.rowsWithOutcome().count() - unscored));
        Optional<GiniGap> gap = table.behind(row -> byRow[row]);
        if (gap.isEmpty()) {
            evidence.advise("The champion was not compared: the rows that it scores are not both good and bad.");
            return gap;
        }
        if (unscored > 0) {
            evidence.finding(
                    "The champion has no score for %,d of the rows, which are left out. On the others, the artifact's Gini is %.3f.",
                    unscored, gap.get().gini());
        }
        if (column.isPresent() && gap.get().reference() < 0) {
            // Read the wrong way round, any champion would be easy to beat.
            evidence.finding(
                    "A higher %s is read as safer, since that is how it ranks these rows.",
                    Records.quote(column.get()));
            return table.behind(row -> -byRow[row]);
        }
        return gap;
    }
}
