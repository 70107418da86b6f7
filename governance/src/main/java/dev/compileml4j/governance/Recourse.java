package dev.compileml4j.governance;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.governance.recourse.ChangeDirection;
import dev.compileml4j.governance.recourse.Finding;
import dev.compileml4j.governance.recourse.RecourseFinder;
import dev.compileml4j.governance.recourse.RecourseRequest;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.Row;
import dev.compileml4j.scoring.scan.ScanDepth;
import dev.compileml4j.scoring.scan.ScanSummary;
import dev.compileml4j.scoring.scan.ScoredTable;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.ObjLongConsumer;
import java.util.stream.IntStream;

/**
 * Finds the smallest change to a record that would have been approved, or would have reached a band or a cutoff. Fewest
 * columns come first, and then the least distance in each column's training spread. The search is exact, and the runtime
 * decides each changed record again. Immutable and thread-safe: build it once, and share it.
 *
 * <pre>{@code
 * Recourse recourse = Recourse.builder(artifact).raise("income").lower("debt").atMost("income", 90_000).build();
 * System.out.print(recourse.find(row).toText());
 * }</pre>
 *
 * <p>An answer says what the model would have decided. It is neither advice on what causes what, nor a promise.
 */
public final class Recourse {
    private final RecourseFinder finder;

    private Recourse(RecourseFinder finder) {
        this.finder = finder;
    }

    /** Unless a band or a cutoff is given, the target is the approval of the artifact's policy. */
    public static Builder builder(Artifact artifact) {
        return new Builder(artifact);
    }

    /**
     * Searches for one record.
     *
     * @throws dev.compileml4j.runtime.RowException if the record cannot be decided
     */
    public RecourseAnswer find(Row record) {
        return new RecourseResult(finder.find(record), finder);
    }

    /**
     * Gives each record's answer and its position, from 0, in order and on the calling thread. Memory is bounded. A
     * broken feed is known only at the end, so act on the answers only once this has returned.
     *
     * @return the warnings about how the table was read
     * @throws dev.compileml4j.data.TableException for an absent column, a bad row or a broken feed
     */
    public List<Problem> forEach(TableSource table, ObjLongConsumer<RecourseAnswer> action) {
        record Numbered(long index, Finding finding) {}
        try (ScoredTable rows = finder.open(table)) {
            ScanSummary summary = rows.map(
                    ScanDepth.SCORE,
                    block -> IntStream.range(0, block.size())
                            .mapToObj(row -> new Numbered(block.index(row), finder.find(block, row)))
                            .toList(),
                    found -> found.forEach(
                            row -> action.accept(new RecourseResult(row.finding(), finder), row.index())));
            summary.requireSoundFeed();
            return summary.notes();
        }
    }

    /** What the caller should know about the options, such as a changeable column that the model does not use. */
    public List<Problem> warnings() {
        return finder.warnings();
    }

    RecourseFinder finder() {
        return finder;
    }

    /** It needs at least one column that may change. Names match as a table's columns do. */
    public static final class Builder {
        private final Artifact artifact;
        private final RecourseRequest request = new RecourseRequest();

        private Builder(Artifact artifact) {
            this.artifact = Objects.requireNonNull(artifact);
        }

        /** A number that may move either way, or a category that may take another label. */
        public Builder change(String column) {
            request.change(column, ChangeDirection.ANY);
            return this;
        }

        /** A number that may only go up. Where it is missing or a special code, it stays. */
        public Builder raise(String column) {
            request.change(column, ChangeDirection.UP);
            return this;
        }

        /** A number that may only go down. Where it is missing or a special code, it stays. */
        public Builder lower(String column) {
            request.change(column, ChangeDirection.DOWN);
            return this;
        }

        /** The least new value, in place of the least that training saw. */
        public Builder atLeast(String column, double value) {
            request.atLeast(column, value);
            return this;
        }

        /** The greatest new value, in place of the greatest that training saw. */
        public Builder atMost(String column, double value) {
            request.atMost(column, value);
            return this;
        }

        /** The furthest that a number may move from the record's value. */
        public Builder maxChange(String column, double amount) {
            request.maxChange(column, amount);
            return this;
        }

        /** New values are multiples of this, such as 500. By default they have the column's own decimals. */
        public Builder step(String column, double step) {
            request.step(column, step);
            return this;
        }

        /** The only labels that a category may change to. By default, any that the artifact knows. */
        public Builder allow(String column, List<String> labels) {
            request.allow(column, labels);
            return this;
        }

        /** The target is this band or a safer one. */
        public Builder band(String label) {
            request.band(Objects.requireNonNull(label));
            return this;
        }

        /** The target is a {@code latent_int} under this. */
        public Builder cutoff(long latentInt) {
            request.cutoff(latentInt);
            return this;
        }

        /** The target is these points or more. */
        public Builder cutoffPoints(long points) {
            request.cutoffPoints(points);
            return this;
        }

        /** The table in which to measure each number's spread and decimals. An artifact that does not record them needs one. */
        public Builder referenceTable(TableSource table) {
            request.referenceTable(table);
            return this;
        }

        /** The most steps for one record, where a step is one look at one new value. The default is 100 million. */
        public Builder searchLimit(long steps) {
            request.searchLimit(steps);
            return this;
        }

        /** For tables. All cores by default, and the answers do not depend on it. */
        public Builder threads(int count) {
            request.threads(count);
            return this;
        }

        /**
         * Checks the options against the artifact, and reads the reference table if there is one.
         *
         * @throws dev.compileml4j.data.SettingException if there is no target, or an option does not suit its column
         * @throws dev.compileml4j.data.TableException for an unknown column, or a reference table that cannot be used
         * @throws dev.compileml4j.runtime.ArtifactException if a tree is deeper than 2
         */
        public Recourse build() {
            return new Recourse(new RecourseFinder(artifact, request, Optional.empty()));
        }
    }
}
