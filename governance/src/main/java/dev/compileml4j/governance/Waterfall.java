package dev.compileml4j.governance;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.governance.recourse.RecourseFinder;
import dev.compileml4j.governance.report.WaterfallPicture;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.Decision;
import dev.compileml4j.runtime.Row;
import java.util.List;
import java.util.Optional;

/**
 * One decision as a picture that adds up: the baseline's score, each feature's points, and the applicant's score. It
 * shows suppressed features too, so it is for a reviewer, and is no notice to a customer.
 *
 * <pre>{@code
 * Files.writeString(Path.of("why.svg"), Waterfall.of(decider.artifact(), decider.decide(row)).toSvg());
 * }</pre>
 */
public sealed interface Waterfall permits WaterfallResult {
    /**
     * A decision that has been made. It does not hold the applicant's values, so none are shown.
     *
     * @throws IllegalArgumentException if another artifact made the decision
     */
    static Waterfall of(Artifact artifact, Decision decision) {
        return new WaterfallResult(WaterfallPicture.of(artifact, decision));
    }

    /**
     * One row of a table, counted from 0 as in the {@code row} column of scored output.
     *
     * @throws TableException if the table cannot be scored, is a broken feed whose shift its source does not accept, or has no such row
     */
    static Waterfall ofRow(Artifact artifact, TableSource table, long row) {
        return new WaterfallResult(WaterfallPicture.ofRow(artifact, table, row, Optional.empty()));
    }

    /**
     * A record's decision, and under it the smallest change that reaches the target. Only changed values are shown.
     *
     * @throws dev.compileml4j.runtime.RowException if the record cannot be decided
     */
    static Waterfall withRecourse(Recourse recourse, Row record) {
        return new WaterfallResult(WaterfallPicture.of(recourse.finder(), record));
    }

    /** As {@link #ofRow}, and under it the smallest change that reaches the target. */
    static Waterfall withRecourse(Recourse recourse, TableSource table, long row) {
        RecourseFinder finder = recourse.finder();
        return new WaterfallResult(
                WaterfallPicture.ofRow(finder.decider().artifact(), table, row, Optional.of(finder)));
    }

    /** A whole SVG document, which can also stand inside an HTML page. */
    String toSvg();

    /** What the user should know about how the input was read, such as an unseen category. */
    List<String> warnings();

    /** The same warnings as data, each with its code and its place. */
    List<Problem> problems();
}
