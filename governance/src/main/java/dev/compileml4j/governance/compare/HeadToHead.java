package dev.compileml4j.governance.compare;

import dev.compileml4j.data.Problem;
import dev.compileml4j.governance.measure.BandCounts;
import dev.compileml4j.scoring.scan.OddColumn;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;

/**
 * A challenger against its champion, on the rows of a table that both score.
 *
 * @param direction of the champion's column; empty for an artifact
 * @param unscored the rows in which that column has no score, with their share of the whole table
 * @param ranking empty without an outcome column
 * @param championCounts empty for a column that holds no PDs
 * @param actions empty unless both have a policy
 * @param logOddsMoves of the calibrated log-odds, the challenger's less the champion's; empty unless both are artifacts
 */
public record HeadToHead(
        ComparisonSettings settings,
        long rows,
        Optional<String> weightColumn,
        Optional<ColumnDirection> direction,
        RowSet unscored,
        Optional<RankingDuel> ranking,
        List<RankingDuel> segments,
        Optional<BandCounts> championCounts,
        BandCounts challengerCounts,
        CrossTable bands,
        Optional<CrossTable> actions,
        EqualRateSwap swap,
        Optional<DoubleSummaryStatistics> logOddsMoves,
        List<OddColumn> broken,
        List<Problem> problems) {
    /** Those for which either artifact would refuse the table. */
    public List<String> brokenColumns() {
        return broken.stream().map(OddColumn::column).distinct().toList();
    }
}
