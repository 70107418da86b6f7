package dev.compileml4j.governance;

import dev.compileml4j.data.Problem;
import dev.compileml4j.governance.compare.ComparisonAccount;
import dev.compileml4j.governance.compare.CrossTable;
import dev.compileml4j.governance.compare.HeadToHead;
import dev.compileml4j.governance.compare.RankingDuel;
import dev.compileml4j.governance.compare.RowSet;
import dev.compileml4j.governance.measure.BandCounts;
import dev.compileml4j.governance.scan.ScanOptions;
import dev.compileml4j.runtime.json.JsonWriter;
import dev.compileml4j.stats.inference.Interval;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** A challenger against its champion: what changed between them, how they do on a table, or both. Immutable. */
public final class ModelComparison {
    /** The comparison in one word. */
    public enum Conclusion {
        /** No bin, pair, PD, band, policy or wording differs. */
        IDENTICAL,
        /** They differ, and there are no outcomes to rank them by. */
        NOT_RANKED,
        /** The 95% interval of the difference in Gini lies above 0. */
        CHALLENGER_BETTER,
        /** It lies below 0. */
        CHAMPION_BETTER,
        /** It holds 0, or there are fewer than ten bad or ten good rows. */
        NO_CLEAR_DIFFERENCE
    }

    /**
     * Both Ginis on the same rows, which are those with an outcome.
     *
     * @param difference the challenger's less the champion's, with DeLong's interval
     * @param pValue two-sided
     */
    public record GiniDifference(
            long rows, long bads, Estimate champion, Estimate challenger, Estimate difference, double pValue) {}

    /**
     * Some of the rows.
     *
     * @param rows a fraction where a row at an approval line counts in part
     * @param share of the weight of all compared rows
     * @param badRate empty without outcomes
     * @param championPd the mean; empty without rows, or for a column that holds no PDs
     */
    public record Population(
            double rows,
            double share,
            Optional<Estimate> badRate,
            OptionalDouble championPd,
            OptionalDouble challengerPd) {}

    /** The rows that have one band or action under the champion, and one under the challenger. */
    public record Transition(String from, String to, Population population) {}

    /**
     * A column's mean contribution among those swapped in, less that among those swapped out, in the unit of {@link ModelChanges}.
     *
     * @param inChampion empty if the champion is a column
     */
    public record SwapDriver(String column, double inChallenger, OptionalDouble inChampion) {}

    /**
     * Whom each approves at the same approval rate.
     *
     * @param swappedIn approved only by the challenger
     * @param drivers the strongest first
     */
    public record SwapSets(
            double approvalRate,
            Population approvedByBoth,
            Population swappedIn,
            Population swappedOut,
            Population approvedByNeither,
            List<SwapDriver> drivers) {}

    /** One model's mean PD against the bad rate, over the rows with an outcome. */
    public record PdFit(double predicted, Estimate observed, double brier) {}

    private final ComparisonAccount account;
    private final Optional<HeadToHead> table;
    private final List<String> warnings;

    ModelComparison(ComparisonAccount account, ScanOptions options) {
        this.account = account;
        this.table = account.table();
        this.warnings = options.messages(table.map(HeadToHead::problems).orElse(List.of()));
    }

    /** Which model ranks better, if that is known. */
    public Conclusion conclusion() {
        if (account.isIdentical()) {
            return Conclusion.IDENTICAL;
        }
        return table.flatMap(HeadToHead::ranking)
                .filter(duel -> duel.gini().isPresent())
                .map(duel -> switch (duel.lead()) {
                    case 1 -> Conclusion.CHALLENGER_BETTER;
                    case -1 -> Conclusion.CHAMPION_BETTER;
                    default -> Conclusion.NO_CLEAR_DIFFERENCE;
                })
                .orElse(Conclusion.NOT_RANKED);
    }

    /** The verdict in a few sentences. */
    public List<String> summary() {
        return account.verdict();
    }

    /** Empty if the champion is a column. */
    public Optional<ModelChanges> changes() {
        return account.changes().map(ModelChanges::of);
    }

    /** The column that the rows were weighted by. */
    public Optional<String> weightColumn() {
        return table.flatMap(HeadToHead::weightColumn);
    }

    /** How the champion's column was read, whether that was stated or inferred. */
    public Optional<ScoreDirection> championHigher() {
        return table.flatMap(HeadToHead::direction)
                .map(found -> found.higherIsSafer() ? ScoreDirection.SAFER : ScoreDirection.RISKIER);
    }

    /** The rows that were left out for want of a score in the champion's column, with their share of the whole table. */
    public Optional<Population> withoutChampionScore() {
        return table.map(HeadToHead::unscored).filter(gaps -> gaps.rows() > 0).map(ModelComparison::population);
    }

    /** Empty without both good and bad rows. */
    public Optional<GiniDifference> gini() {
        return table.flatMap(HeadToHead::ranking).flatMap(ModelComparison::gini);
    }

    /** Of each segment that has both good and bad rows. */
    public SortedMap<String, GiniDifference> giniBySegment() {
        SortedMap<String, GiniDifference> bySegment = new TreeMap<>();
        table.ifPresent(found ->
                found.segments().forEach(duel -> gini(duel).ifPresent(gini -> bySegment.put(duel.segment(), gini))));
        return Collections.unmodifiableSortedMap(bySegment);
    }

    /** Empty without outcomes, and for a column that holds no PDs. */
    public Optional<PdFit> championCalibration() {
        return table.flatMap(HeadToHead::championCounts).flatMap(ModelComparison::fit);
    }

    /** Empty without outcomes. */
    public Optional<PdFit> challengerCalibration() {
        return table.map(HeadToHead::challengerCounts).flatMap(ModelComparison::fit);
    }

    /** Each pair of bands that has rows. A column's fifths stand in for its bands. */
    public List<Transition> bandMigration() {
        return table.map(HeadToHead::bands).map(ModelComparison::transitions).orElse(List.of());
    }

    /** Each pair of actions that has rows. Empty unless both artifacts have a policy. */
    public List<Transition> actionMigration() {
        return table.flatMap(HeadToHead::actions)
                .map(ModelComparison::transitions)
                .orElse(List.of());
    }

    /** Empty without a table. */
    public Optional<SwapSets> swapSets() {
        return table.map(HeadToHead::swap)
                .map(swap -> new SwapSets(
                        swap.approvalRate(),
                        population(swap.approvedByBoth()),
                        population(swap.swappedIn()),
                        population(swap.swappedOut()),
                        population(swap.approvedByNeither()),
                        swap.drivers().stream()
                                .map(gap -> new SwapDriver(gap.column(), gap.inChallenger(), gap.inChampion()))
                                .toList()));
    }

    /** What the user should know about how the table was read. */
    public List<String> warnings() {
        return warnings;
    }

    /** The same warnings as data, each with its code and its place. */
    public List<Problem> problems() {
        return table.map(HeadToHead::problems).orElse(List.of());
    }

    /** The columns for which either artifact would refuse the table. Empty for a sound feed. */
    public List<BrokenColumn> brokenFeed() {
        return BrokenColumn.of(table.map(HeadToHead::broken).orElse(List.of()));
    }

    /** What {@code compileml compare} prints for a program. */
    public String toJson() {
        return JsonWriter.indented(ComparisonJson.of(account, this));
    }

    /** The verdict, and then its evidence, for a person. */
    public String toText() {
        return account.toText();
    }

    private static Optional<GiniDifference> gini(RankingDuel duel) {
        return duel.gini()
                .map(found -> new GiniDifference(
                        duel.rows(),
                        duel.bads(),
                        estimate(found.champion().gini()),
                        estimate(found.challenger().gini()),
                        estimate(found.difference()),
                        found.pValue()));
    }

    private static Optional<PdFit> fit(BandCounts counts) {
        return counts.calibration()
                .map(found -> new PdFit(found.predicted(), estimate(found.observed()), found.brier()));
    }

    private static List<Transition> transitions(CrossTable moves) {
        return IntStream.range(0, moves.from().size())
                .boxed()
                .flatMap(from -> IntStream.range(0, moves.to().size())
                        .mapToObj(to -> new Transition(
                                moves.from().get(from),
                                moves.to().get(to),
                                population(moves.cells().get(from).get(to)))))
                .filter(cell -> cell.population().rows() > 0)
                .toList();
    }

    private static Population population(RowSet set) {
        return new Population(
                set.rows(),
                set.share(),
                set.badRate().map(ModelComparison::estimate),
                set.championPd(),
                set.challengerPd());
    }

    private static Estimate estimate(Interval interval) {
        return new Estimate(interval.value(), interval.lower(), interval.upper());
    }
}
