package dev.compileml4j.governance;

import dev.compileml4j.governance.change.ArtifactChanges;
import dev.compileml4j.governance.change.ProvenMove;
import dev.compileml4j.governance.change.TableChange;
import dev.compileml4j.runtime.Row;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * What changed from one artifact to another. Amounts are in log-odds: on the stated scales of two cards of points, and otherwise the model's own. They are in thousandths of the latent range if
 * either artifact does not record its log-odds. Higher is riskier.
 *
 * @param bins every bin of each column in which one changed
 * @param baseMove what every record moves by, apart from its bins and pairs
 * @param calibratedLogOdds of the PD that a decision states; empty if nothing is proved, as for trees deeper than 2
 * @param modelLogOdds before the clamp and the calibration table; empty too unless both artifacts record them
 * @param points empty too unless both artifacts have a lender's points
 */
public record ModelChanges(
        boolean inLogOdds,
        List<BinChange> bins,
        double baseMove,
        List<OtherChange> others,
        Optional<MoveBound> calibratedLogOdds,
        Optional<MoveBound> modelLogOdds,
        Optional<MoveBound> points) {
    /**
     * One bin on the union of both artifacts' cuts and labels.
     *
     * @param move without what its whole table moved by; empty if either artifact refuses these values
     * @param movePoints the same in the challenger's points
     */
    public record BinChange(String column, String bin, OptionalDouble move, OptionalDouble movePoints) {}

    /**
     * A difference in words.
     *
     * @param topic such as {@code input}, {@code cuts}, {@code calibration} or {@code wording}
     */
    public record OtherChange(String topic, String subject, String was, String now) {}

    /** A figure's move, the challenger's less the champion's, lies between the two bounds for every record that both decide. */
    public record MoveBound(Extreme lowest, Extreme highest) {}

    /**
     * One end of a proven range.
     *
     * @param bound infinite where a PD of exactly 0 or 1 may change
     * @param attained the move of the record, which equals the bound where that is exact
     * @param record the furthest that was found
     */
    public record Extreme(double bound, double attained, Row record) {}

    static ModelChanges of(ArtifactChanges changes) {
        return new ModelChanges(
                changes.unit().logOdds(),
                changes.tables().stream()
                        .flatMap(table -> table.lines().stream()
                                .map(line -> new BinChange(
                                        table.column(),
                                        line.bin(),
                                        line.move().stream()
                                                .mapToDouble(TableChange.Worth::amount)
                                                .findFirst(),
                                        line.move().stream()
                                                .mapToDouble(TableChange.Worth::points)
                                                .findFirst())))
                        .toList(),
                changes.baseMove().map(TableChange.Worth::amount).orElse(0.0),
                changes.settings().stream()
                        .map(change -> new OtherChange(
                                MeasureJson.spelling(change.topic()), change.subject(), change.was(), change.now()))
                        .toList(),
                bound(changes, ProvenMove.Figure.CALIBRATED_LOG_ODDS),
                bound(changes, ProvenMove.Figure.MODEL_LOG_ODDS),
                bound(changes, ProvenMove.Figure.POINTS));
    }

    private static Optional<MoveBound> bound(ArtifactChanges changes, ProvenMove.Figure figure) {
        return changes.move(figure).map(move -> new MoveBound(extreme(move.lowest()), extreme(move.highest())));
    }

    private static Extreme extreme(ProvenMove.End end) {
        Row.Builder record = Row.builder();
        end.record().forEach((column, cell) -> record.category(column, cell.isEmpty() ? null : cell));
        return new Extreme(end.bound(), end.attained(), record.build());
    }
}
