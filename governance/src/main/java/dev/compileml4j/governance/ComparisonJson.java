package dev.compileml4j.governance;

import static dev.compileml4j.governance.MeasureJson.orNull;
import static dev.compileml4j.governance.MeasureJson.spelling;

import dev.compileml4j.governance.change.ArtifactChanges;
import dev.compileml4j.governance.change.ProvenMove;
import dev.compileml4j.governance.change.RawUnit;
import dev.compileml4j.governance.change.TableChange;
import dev.compileml4j.governance.compare.ComparisonAccount;
import dev.compileml4j.governance.compare.CrossTable;
import dev.compileml4j.governance.compare.EqualRateSwap;
import dev.compileml4j.governance.compare.HeadToHead;
import dev.compileml4j.governance.compare.RankingDuel;
import dev.compileml4j.governance.compare.RowSet;
import dev.compileml4j.governance.measure.BandCounts;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.stats.ranking.PairedGini;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;

/** The JSON of a {@link ModelComparison}. A part that does not apply is null, and so is an infinite figure. */
final class ComparisonJson {
    private ComparisonJson() {}

    static Json of(ComparisonAccount account, ModelComparison result) {
        return Json.object()
                .with("conclusion", spelling(result.conclusion()))
                .with("summary", Json.array(result.summary(), Json::of))
                .with("champion_hash", orNull(account.champion(), Json::of))
                .with("challenger_hash", account.challenger())
                .with("table", orNull(account.table(), ComparisonJson::table))
                .with("changes", orNull(account.changes(), ComparisonJson::changes))
                .with("broken_feed", Json.array(result.brokenFeed(), MeasureJson::of))
                .with("warnings", Json.array(result.warnings(), Json::of));
    }

    private static Json table(HeadToHead found) {
        return Json.object()
                .with("rows", found.rows())
                .with("weight_column", orNull(found.weightColumn(), Json::of))
                .with(
                        "champion_column",
                        orNull(
                                found.direction(),
                                direction -> Json.object()
                                        .with(
                                                "name",
                                                found.settings()
                                                        .championColumn()
                                                        .orElseThrow())
                                        .with("higher", direction.higher())
                                        .with("inferred_because", orNull(direction.evidence(), Json::of))
                                        .with(
                                                "holds_pds",
                                                found.championCounts().isPresent())
                                        .with("without_score", set(found.unscored()))))
                .with("gini", orNull(found.ranking(), duel -> duel(Json.object(), duel)))
                .with("segment_column", orNull(found.settings().segmentColumn(), Json::of))
                .with(
                        "segments",
                        Json.array(found.segments(), duel -> duel(Json.object().with("segment", duel.segment()), duel)))
                .with("champion", orNull(found.championCounts(), ComparisonJson::pds))
                .with("challenger", pds(found.challengerCounts()))
                .with(
                        "log_odds_moves",
                        orNull(
                                found.logOddsMoves(),
                                moves -> Json.object()
                                        .with("lowest", finite(moves.getMin()))
                                        .with("highest", finite(moves.getMax()))))
                .with("swap_sets", swap(found.swap()))
                .with("action_migration", orNull(found.actions(), ComparisonJson::migration))
                .with("band_migration", migration(found.bands()));
    }

    private static Json duel(Json.Obj start, RankingDuel duel) {
        Optional<PairedGini> gini = duel.gini();
        return start.with("rows", duel.rows())
                .with("bads", duel.bads())
                .with(
                        "champion",
                        orNull(gini, found -> MeasureJson.of(found.champion().gini())))
                .with(
                        "challenger",
                        orNull(gini, found -> MeasureJson.of(found.challenger().gini())))
                .with("difference", orNull(gini, found -> MeasureJson.of(found.difference())))
                .with("standard_error", orNull(gini, found -> Json.of(found.standardError())))
                .with("p_value", orNull(gini, found -> Json.of(found.pValue())))
                .with("better", duel.lead() == 0 ? Json.NULL : Json.of(duel.lead() > 0 ? "challenger" : "champion"));
    }

    private static Json pds(BandCounts counts) {
        return Json.object()
                .with("mean_pd", counts.meanPd())
                .with("calibration", orNull(counts.calibration(), MeasureJson::of));
    }

    private static Json swap(EqualRateSwap swap) {
        return Json.object()
                .with("approval_rate", swap.approvalRate())
                .with("rate_source", spelling(swap.basis()))
                .with("champion_line", line(swap.championScore(), swap.championTies()))
                .with("challenger_line", line(swap.challengerScore(), swap.challengerTies()))
                .with("swapped_in", set(swap.swappedIn()))
                .with("swapped_out", set(swap.swappedOut()))
                .with("approved_by_both", set(swap.approvedByBoth()))
                .with("approved_by_neither", set(swap.approvedByNeither()))
                .with("approved_by_champion", set(swap.approvedByChampion()))
                .with("approved_by_challenger", set(swap.approvedByChallenger()))
                .with("driver_unit", unit(swap.driverUnit()))
                .with(
                        "drivers",
                        Json.array(
                                swap.drivers(),
                                gap -> Json.object()
                                        .with("column", gap.column())
                                        .with("in_challenger", gap.inChallenger())
                                        .with("in_champion", finite(gap.inChampion()))
                                        .with("push", gap.push())));
    }

    private static Json line(double score, double ties) {
        return Json.object().with("riskiest_approved", score).with("share_of_ties_approved", ties);
    }

    private static Json set(RowSet set) {
        return Json.object()
                .with("rows", set.rows())
                .with("share", set.share())
                .with("bad_rate", orNull(set.badRate(), MeasureJson::of))
                .with("champion_pd", finite(set.championPd()))
                .with("challenger_pd", finite(set.challengerPd()));
    }

    private static Json migration(CrossTable moves) {
        Function<Function<RowSet, Json>, Json> matrix =
                figure -> Json.array(moves.cells(), line -> Json.array(line, figure));
        return Json.object()
                .with("from", Json.array(moves.from(), Json::of))
                .with("to", Json.array(moves.to(), Json::of))
                .with("rows", matrix.apply(cell -> Json.of((long) cell.rows())))
                .with("share", matrix.apply(cell -> Json.of(cell.share())))
                .with("bad_rate", matrix.apply(cell -> orNull(cell.badRate(), rate -> Json.of(rate.value()))));
    }

    private static Json changes(ArtifactChanges changes) {
        Json.Obj bounds = Json.object();
        for (ProvenMove.Figure figure : ProvenMove.Figure.values()) {
            bounds = bounds.with(
                    spelling(figure),
                    orNull(
                            changes.move(figure),
                            move -> Json.object()
                                    .with("lowest", end(move.lowest()))
                                    .with("highest", end(move.highest()))));
        }
        return Json.object()
                .with("identical", changes.isNone())
                .with("bounds", bounds)
                .with("no_bound_because", orNull(changes.unproved(), Json::of))
                .with("unit", unit(changes.unit()))
                .with("base_move", worth(changes.baseMove()))
                .with(
                        "tables",
                        Json.array(
                                changes.tables(),
                                table -> Json.object()
                                        .with("column", table.column())
                                        .with("shift", table.shift())
                                        .with("bins", Json.array(table.lines(), ComparisonJson::bin))))
                .with(
                        "others",
                        Json.array(
                                changes.settings(),
                                change -> Json.object()
                                        .with("topic", spelling(change.topic()))
                                        .with("subject", change.subject())
                                        .with("old", change.was())
                                        .with("new", change.now())));
    }

    private static Json bin(TableChange.Line line) {
        return Json.object()
                .with("bin", line.bin())
                .with("changed", line.changed())
                .with("old", worth(line.was()))
                .with("new", worth(line.now()))
                .with("move", worth(line.move()));
    }

    private static Json worth(Optional<TableChange.Worth> worth) {
        return orNull(
                worth, known -> Json.object().with("amount", known.amount()).with("points", known.points()));
    }

    private static Json end(ProvenMove.End end) {
        Map<String, Json> record = new LinkedHashMap<>();
        end.record().forEach((column, cell) -> record.put(column, cell.isEmpty() ? Json.NULL : Json.of(cell)));
        return Json.object()
                .with("bound", finite(end.bound()))
                .with("exact", end.isExact())
                .with("attained", finite(end.attained()))
                .with("old_pd_ppm", end.oldPdPpm())
                .with("new_pd_ppm", end.newPdPpm())
                .with("record", new Json.Obj(record));
    }

    private static String unit(RawUnit unit) {
        return unit.logOdds() ? "log_odds" : "latent_thousandths";
    }

    private static Json finite(OptionalDouble figure) {
        return finite(figure.orElse(Double.NaN));
    }

    private static Json finite(double figure) {
        return Double.isFinite(figure) ? Json.of(figure) : Json.NULL;
    }
}
