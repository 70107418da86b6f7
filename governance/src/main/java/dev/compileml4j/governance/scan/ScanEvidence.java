package dev.compileml4j.governance.scan;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.TableException;
import dev.compileml4j.governance.measure.BandCounts;
import dev.compileml4j.scoring.scan.FeedCounts.Oddity;
import dev.compileml4j.scoring.scan.OddColumn;
import dev.compileml4j.scoring.scan.ScanSummary;
import dev.compileml4j.stats.sample.Column;
import java.util.List;
import java.util.Optional;

/**
 * What every {@link EvidenceScan} finds, whichever collectors it ran.
 *
 * @param table as messages name it
 * @param broken the columns for which deciding would refuse the table
 * @param warnings of the table, its columns and its outcomes. None names a label that the artifact may be withholding
 */
public record ScanEvidence(
        String table,
        ScanSummary summary,
        BandCounts bands,
        Optional<String> weightColumn,
        List<OddColumn> broken,
        List<Problem> warnings) {
    private static final Sentence BROKEN = Sentence.of(". The feed looks broken");
    private static final Sentence ALL_RARE =
            Sentence.of("; none is named, since none is known to have " + Column.FEWEST_ROWS_OF_A_LABEL + " rows");

    /** Refuses an empty table with this complaint. */
    public void requireRows(String complaint) {
        if (summary.rows() == 0) {
            throw new TableException(Problem.of(EvidenceCode.NO_ROWS, complaint).inFile(table));
        }
    }

    /** Unseen labels are without examples only when all of them were too rare to show. */
    public static Problem warningOf(OddColumn odd) {
        boolean allRare = odd.oddity() == Oddity.UNSEEN && odd.examples().isEmpty();
        Problem warning = allRare ? odd.account().then(ALL_RARE) : odd.warning();
        return odd.broken() ? warning.then(BROKEN) : warning;
    }
}
