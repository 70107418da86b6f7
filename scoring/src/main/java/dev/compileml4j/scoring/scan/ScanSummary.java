package dev.compileml4j.scoring.scan;

import dev.compileml4j.data.Problem;
import dev.compileml4j.scoring.scan.FeedCounts.Oddity;
import java.util.List;
import java.util.stream.Stream;

/** What a finished pass met: its rows, and how far its columns were like those of training. */
public final class ScanSummary {
    private final FeedCheck check;
    private final FeedCounts counts;
    private final long rejected;
    private final List<Problem> tableNotes;

    ScanSummary(FeedCheck check, FeedCounts counts, long rejected, List<Problem> tableNotes) {
        this.check = check;
        this.counts = counts;
        this.rejected = rejected;
        this.tableNotes = List.copyOf(tableNotes);
    }

    /** The rows that were scored. */
    public long rows() {
        return counts.rows();
    }

    public long rejected() {
        return rejected;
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

    /** The {@link #notes} that are not about one of the {@link #oddColumns}. */
    public List<Problem> tableNotes() {
        return tableNotes;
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
