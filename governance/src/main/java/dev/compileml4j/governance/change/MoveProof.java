package dev.compileml4j.governance.change;

import dev.compileml4j.runtime.spec.ArtifactContent;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Proves how far the figures of any record can move between two artifacts. */
final class MoveProof {
    /** A bound this close to a record's own move is that move, but for the rounding of doubles. */
    private static final double SAME = 1e-9;

    private final ArtifactContent was;
    private final ArtifactContent now;
    private final JointCard card;
    private final Way up;
    private final Way down;

    /** The search in one direction, which serves every figure. */
    private static final class Way {
        final JointScores records;
        final Optional<Frontier> frontier;
        final Optional<Envelope> envelope;
        final Optional<Way> doubts;

        Way(JointScores records, Optional<JointScores> withDoubts, double evenSlope) {
            this.records = records;
            frontier = Frontier.of(records);
            envelope = frontier.isPresent() ? Optional.empty() : Optional.of(new Envelope(records, evenSlope));
            doubts = withDoubts.map(wider -> new Way(wider, Optional.empty(), evenSlope));
        }

        double bound(Rise rise) {
            if (doubts.isPresent()) {
                return doubts.get().bound(rise);
            }
            return frontier.map(exact -> rise.of(records.of(exact.best(rise))))
                    .orElseGet(() -> envelope.orElseThrow().bound(rise));
        }

        int[] furthest(Rise rise, double bound) {
            return frontier.map(exact -> exact.best(rise))
                    .orElseGet(() -> RecordClimb.best(
                            records, rise, envelope.orElseThrow().records(), bound - SAME));
        }
    }

    /** Every column must have a cell that both artifacts decide. */
    MoveProof(ArtifactContent was, ArtifactContent now, JointCard card) {
        this.was = was;
        this.now = now;
        this.card = card;
        double oldUnit = RawUnit.ofMaps(was, now).perMicro();
        double newUnit = RawUnit.ofMaps(now, was).perMicro();
        JointScores records = card.ofRecords();
        Optional<JointScores> withDoubts = card.withDoubts();
        up = new Way(records, withDoubts, oldUnit / newUnit);
        down = new Way(records.swapped(), withDoubts.map(JointScores::swapped), newUnit / oldUnit);
    }

    List<ProvenMove> moves() {
        List<ProvenMove> moves = new ArrayList<>();
        moves.add(move(
                ProvenMove.Figure.CALIBRATED_LOG_ODDS, Gauge.calibratedLogOdds(was), Gauge.calibratedLogOdds(now)));
        if (RawUnit.ofMaps(was, now).logOdds()) {
            moves.add(move(
                    ProvenMove.Figure.MODEL_LOG_ODDS,
                    Gauge.modelLogOdds(RawUnit.ofMaps(was, now)),
                    Gauge.modelLogOdds(RawUnit.ofMaps(now, was))));
        }
        if (was.points().isPresent() && now.points().isPresent()) {
            ProvenMove lost = move(ProvenMove.Figure.POINTS, Gauge.pointsLost(was), Gauge.pointsLost(now));
            moves.add(new ProvenMove(
                    lost.figure(), lost.highest().negated(), lost.lowest().negated()));
        }
        return List.copyOf(moves);
    }

    private ProvenMove move(ProvenMove.Figure figure, Gauge oldGauge, Gauge newGauge) {
        return new ProvenMove(
                figure, end(down, new Rise(newGauge, oldGauge)).negated(), end(up, new Rise(oldGauge, newGauge)));
    }

    private ProvenMove.End end(Way way, Rise rise) {
        double bound = way.bound(rise);
        int[] cells = way.furthest(rise, bound);
        double attained = rise.of(way.records.of(cells));
        Map<String, String> record = new LinkedHashMap<>();
        for (int column = 0; column < cells.length; column++) {
            record.put(
                    card.columns.get(column).name(),
                    card.decided.get(column).get(cells[column]).example());
        }
        RawPair raw = up.records.of(cells);
        return new ProvenMove.End(
                Math.abs(bound - attained) <= SAME ? attained : bound,
                attained,
                Collections.unmodifiableMap(record),
                pdPpm(was, raw.oldMicro()),
                pdPpm(now, raw.newMicro()));
    }

    private static int pdPpm(ArtifactContent content, long rawMicro) {
        return (int) Gauge.calibratedLogOdds(content).level().applyAsLong(rawMicro);
    }
}
