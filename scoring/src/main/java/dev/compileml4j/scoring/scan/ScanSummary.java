package dev.compileml4j.scoring.scan;

import dev.compileml4j.data.Problem;
import dev.compileml4j.scoring.scan.FeedCounts.Oddity;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a finished pass met: its rows, and how far its columns were like those of training.
 *
 * @param tableNotes the {@link #notes} that are not about one of the {@link #oddColumns}
 */
public record ScanSummary(FeedCheck check, FeedCounts counts, long rejected, List<Problem> tableNotes) {

    /** The rows that were scored. */
    public long rows() {
        return counts.rows();
    }

    /** The scored rows in which an input, numbered as in {@code Features.inputs()}, was odd in one way. */
    public long count(int input, Oddity oddity) {
        return counts.count(input, oddity);
    }

    /**
     * For whoever decides or writes an artifact, before keeping any result. A pass that only describes a table leaves
     * this out, and finds a broken feed among the {@link #notes}.
     *
     * @throws dev.compileml4j.data.TableException if the feed is broken
     */
    public void requireSoundFeed() {
        check.requireSound(counts);
    }

    public List<OddColumn> oddColumns() {
        return check.oddColumns(counts);
    }

    /** Everything that the user should be told about how the table was read. */
    public List<Problem> notes() {
        return Stream.concat(tableNotes.stream(), check.warnings(counts).stream())
                .toList();
    }
}
