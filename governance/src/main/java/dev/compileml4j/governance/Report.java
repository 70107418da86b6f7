package dev.compileml4j.governance;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.governance.fairness.FairnessPass;
import dev.compileml4j.governance.report.ReportPage;
import dev.compileml4j.governance.stats.Scan;
import dev.compileml4j.runtime.Artifact;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;

/**
 * One self-contained HTML file for a model risk committee. It covers every row of its tables, and the same inputs give
 * the same bytes.
 *
 * <pre>{@code
 * Report report = Report.builder(artifact, TableSource.of(Path.of("holdout.csv")))
 *         .outcomeColumn("defaulted")
 *         .build();
 * Files.writeString(Path.of("report.html"), report.toHtml());
 * }</pre>
 */
public final class Report {
    private final ReportPage page;

    private Report(ReportPage page) {
        this.page = page;
    }

    /** Starts a report on how the artifact decides the rows of a table. One from a pipe is copied to a temporary file. */
    public static Builder builder(Artifact artifact, TableSource table) {
        return new Builder(artifact, table);
    }

    /** The whole page, to be saved in UTF-8. */
    public String toHtml() {
        return page.html();
    }

    /** The checks that the page shows. A report is written whether or not they pass. */
    public Validation validation() {
        return page.validation();
    }

    /** What the user should know about the inputs. The page says these too. */
    public List<String> warnings() {
        return page.warnings();
    }

    /** The same warnings as data, each with its code and its place. */
    public List<Problem> problems() {
        return page.problems();
    }

    /** The columns for which deciding would refuse a table. The page opens with them. Empty for a sound feed. */
    public List<BrokenColumn> brokenFeed() {
        return page.brokenFeed();
    }

    /** The inputs of a report. Each optional one adds to it. */
    public static final class Builder {
        private final Artifact artifact;
        private final TableSource table;
        private Scan scan = Scan.defaults();
        private Optional<Path> model = Optional.empty();
        private Optional<TableSource> current = Optional.empty();
        private Optional<String> groupColumn = Optional.empty();
        private long cutoff;

        private Builder(Artifact artifact, TableSource table) {
            this.artifact = Objects.requireNonNull(artifact);
            this.table = Objects.requireNonNull(table);
        }

        /** Adds ranking, calibration and the checks that need outcomes. */
        public Builder outcomeColumn(String column) {
            scan = scan.withOutcomeColumn(column);
            return this;
        }

        /** The bad outcome, where it is not {@linkplain dev.compileml4j.governance the default}. */
        public Builder badValue(String value) {
            scan = scan.withBadValue(value);
            return this;
        }

        /** How the result's text spells an option, for a front end. By default, as the methods here are named. */
        public Builder naming(Function<Sentence.Mention, String> spelling) {
            scan = scan.withNaming(spelling);
            return this;
        }

        /** All cores by default. The result does not depend on it. */
        public Builder threads(int count) {
            scan = scan.withThreads(count);
            return this;
        }

        /** Adds the check of fidelity to the model file that the artifact was compiled from. */
        public Builder model(Path file) {
            model = Optional.of(file);
            return this;
        }

        /** Adds monitoring: how a later table differs from the report's own. */
        public Builder current(TableSource later) {
            current = Optional.of(later);
            return this;
        }

        /** Adds fairness: how the groups in a column fare when {@code cutoff} is the lowest score that is declined. */
        public Builder groups(String column, long cutoff) {
            this.groupColumn = Optional.of(column);
            this.cutoff = cutoff;
            return this;
        }

        /**
         * Reads the tables and makes the page.
         *
         * @throws TableException if a table cannot be read or scored, or has no rows
         */
        public Report build() {
            Optional<FairnessPass> fairness = groupColumn.map(
                    column -> new FairnessPass(column, cutoff, Optional.empty(), OptionalLong.empty(), scan));
            return new Report(ReportPage.of(artifact, table, scan.checked(), model, current, fairness));
        }
    }
}
