package dev.compileml4j.governance.compare;

import static dev.compileml4j.governance.compare.Figures.NONE;
import static dev.compileml4j.governance.compare.Figures.bound;
import static dev.compileml4j.governance.compare.Figures.count;
import static dev.compileml4j.governance.compare.Figures.percent;
import static dev.compileml4j.governance.compare.Figures.rate;
import static dev.compileml4j.governance.compare.Figures.signed;
import static dev.compileml4j.governance.compare.Figures.words;

import dev.compileml4j.data.block.Records;
import dev.compileml4j.data.write.TextTable;
import dev.compileml4j.governance.measure.BandCounts;
import dev.compileml4j.runtime.json.ShortestDouble;
import dev.compileml4j.stats.inference.Interval;
import dev.compileml4j.stats.ranking.PairedGini;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** A comparison on a table, in words and tables. */
final class TableExhibits {
    private static final int MOST_DRIVERS = 8;
    private static final int BANDS_ACROSS = 10;
    private static final int LONGEST_BAND = 6;

    private final HeadToHead found;

    TableExhibits(HeadToHead found) {
        this.found = found;
    }

    List<String> verdict() {
        List<String> lines = new ArrayList<>(List.of(rankingInWords()));
        if (!found.broken().isEmpty()) {
            lines.add("BROKEN FEED in " + Records.quote(found.brokenColumns())
                    + ": a model that reads it may look worse than it is.");
        }
        List<String> behind = found.segments().stream()
                .filter(segment -> segment.lead() < 0)
                .map(RankingDuel::segment)
                .toList();
        if (!behind.isEmpty()) {
            lines.add("The challenger ranks worse in " + behind.size() + " of "
                    + count(found.segments().size(), "segment") + ": " + String.join(", ", behind) + ".");
        }
        EqualRateSwap swap = found.swap();
        String swapped = swap.swappedIn().share() == 0
                ? "both approve the same rows"
                : percent(swap.swappedIn().share()) + " of the rows are swapped each way";
        String bads = swap.approvedByChampion()
                .badRate()
                .filter(was -> swap.swappedIn().share() > 0)
                .flatMap(was -> swap.approvedByChallenger()
                        .badRate()
                        .map(now -> words(
                                ", and the bad rate of the approved goes from %.2f%% to %.2f%%",
                                100 * was.value(), 100 * now.value())))
                .orElse("");
        lines.add("At " + percent(swap.approvalRate()) + " approval, " + swapped + bads + ".");
        found.actions()
                .ifPresent(actions -> lines.add("Under their own policies, " + percent(actions.shareMoving(true))
                        + " of the rows get a stricter action and " + percent(actions.shareMoving(false))
                        + " a more lenient one."));
        return lines;
    }

    private String rankingInWords() {
        if (found.ranking().flatMap(RankingDuel::gini).isEmpty()) {
            return "NOT RANKED: without both good and bad outcomes, nothing says which model is better.";
        }
        RankingDuel duel = found.ranking().orElseThrow();
        PairedGini gini = duel.gini().orElseThrow();
        String lead = switch (duel.lead()) {
            case 1 -> "THE CHALLENGER RANKS BETTER";
            case -1 -> "THE CHAMPION RANKS BETTER";
            default -> duel.hasEnoughRows() ? "NO CLEAR DIFFERENCE IN RANKING" : "TOO FEW OUTCOMES TO TELL";
        };
        return words(
                "%s: the challenger's Gini is %.3f and the champion's %.3f, a difference of %s (95%% interval %s).",
                lead,
                gini.challenger().gini().value(),
                gini.champion().gini().value(),
                signed(gini.difference().value(), 3),
                ends(gini.difference()));
    }

    private static String ends(Interval interval) {
        return signed(interval.lower(), 3) + " to " + signed(interval.upper(), 3);
    }

    /** Which rows were compared, and how the champion's column was read. */
    List<String> basis() {
        List<String> lines = new ArrayList<>();
        found.direction()
                .ifPresent(direction -> lines.add("A higher score of the champion is read as " + direction.higher()
                        + direction
                                .evidence()
                                .map(evidence -> ". That was inferred: " + evidence)
                                .orElse(", as stated") + "."
                        + (found.championCounts().isPresent()
                                ? " Its scores lie between 0 and 1, and are taken for PDs."
                                : "")));
        lines.add("Compared on " + count(found.rows(), "row")
                + found.weightColumn()
                        .map(name -> ", weighted by " + Records.quote(name))
                        .orElse(", each counted once") + ".");
        RowSet gaps = found.unscored();
        if (gaps.rows() > 0) {
            lines.add(words(
                    "Left out, with no score of the champion: %s (%s). The challenger gives them a mean PD of %s%s.",
                    count((long) gaps.rows(), "row"),
                    percent(gaps.share()),
                    percent(gaps.challengerPd()),
                    gaps.badRate().isPresent() ? ", and their bad rate is " + rate(gaps.badRate()) : ""));
        }
        return lines;
    }

    List<Exhibit> exhibits() {
        List<Exhibit> exhibits = new ArrayList<>();
        found.ranking().ifPresent(all -> exhibits.add(ranking(all)));
        exhibits.add(calibration());
        exhibits.add(swapSets());
        if (!found.swap().drivers().isEmpty()) {
            exhibits.add(drivers());
        }
        found.actions().ifPresent(actions -> exhibits.add(actions(actions)));
        exhibits.addAll(migration());
        return exhibits;
    }

    private Exhibit ranking(RankingDuel all) {
        List<List<String>> rows = new ArrayList<>();
        for (RankingDuel duel :
                Stream.concat(Stream.of(all), found.segments().stream()).toList()) {
            Function<Function<PairedGini, String>, String> cell =
                    figure -> duel.gini().map(figure).orElse(NONE);
            rows.add(List.of(
                    rows.isEmpty() ? "All rows" : duel.segment(),
                    words("%,d", duel.rows()),
                    words("%,d", duel.bads()),
                    cell.apply(gini -> words("%.3f", gini.champion().gini().value())),
                    cell.apply(gini -> words("%.3f", gini.challenger().gini().value())),
                    cell.apply(gini -> signed(gini.difference().value(), 3)),
                    duel.hasEnoughRows() ? cell.apply(gini -> ends(gini.difference())) : "too few",
                    duel.lead() == 0 ? "" : duel.lead() > 0 ? "better" : "WORSE"));
        }
        return new Exhibit(
                "Gini"
                        + found.settings()
                                .segmentColumn()
                                .map(name -> ", by " + name)
                                .orElse(""),
                List.of("<", "Rows", "Bad", "Champion", "Challenger", "Gain", "95% (DeLong)", "<"),
                rows,
                found.segments().size() > 1
                        ? List.of("Between two equal models, one segment in twenty is still marked by chance.")
                        : List.of());
    }

    private Exhibit calibration() {
        List<List<String>> rows = new ArrayList<>();
        found.championCounts().ifPresent(counts -> rows.add(calibration("Champion", counts)));
        rows.add(calibration("Challenger", found.challengerCounts()));
        List<String> headings = List.of("<", "Mean PD", "Bad rate (95%)", "Brier", "Bands outside their interval");
        return new Exhibit(
                rows.get(0).size() == headings.size() ? "Calibration" : "PDs",
                headings.subList(0, rows.get(0).size()),
                rows,
                found.logOddsMoves().stream()
                        .map(moves -> "On these rows, the calibrated log-odds move by between "
                                + bound(moves.getMin(), 3, false) + " and " + bound(moves.getMax(), 3, true) + ".")
                        .toList());
    }

    private static List<String> calibration(String name, BandCounts counts) {
        return counts.calibration()
                .map(fit -> List.of(
                        name,
                        percent(fit.predicted()),
                        rate(Optional.of(fit.observed())),
                        words("%.4f", fit.brier()),
                        fit.bands().stream()
                                        .filter(band -> !band.withinInterval())
                                        .count() + " of " + fit.bands().size()))
                .orElse(List.of(name, percent(counts.meanPd())));
    }

    private Exhibit swapSets() {
        EqualRateSwap swap = found.swap();
        String basis = switch (swap.basis()) {
            case STATED_RATE -> "as stated";
            case STATED_CUTOFF -> "the rate of the champion at the stated cutoff";
            case CHAMPION_POLICY -> "the rate of the champion's policy";
            case CHALLENGER_POLICY -> "the rate of the challenger's policy";
            case DEFAULT -> "the default where there is no policy";
        };
        String scale = found.direction()
                .map(direction -> direction.higherIsSafer() ? "down to a score of " : "up to a score of ")
                .orElse("up to a latent_int of ");
        return new Exhibit(
                "Swap sets at " + percent(swap.approvalRate()) + " approval, " + basis,
                List.of("<Approved by", "Rows", "Share", "Bad rate (95%)", "Champion's PD", "Challenger's PD"),
                List.of(
                        row("Both", swap.approvedByBoth()),
                        row("Challenger only (in)", swap.swappedIn()),
                        row("Champion only (out)", swap.swappedOut()),
                        row("Neither", swap.approvedByNeither())),
                List.of("The champion approves " + scale + line(swap.championScore(), swap.championTies())
                        + ", and the challenger up to a latent_int of "
                        + line(swap.challengerScore(), swap.challengerTies()) + "."));
    }

    private static String line(double score, double ties) {
        return ShortestDouble.brief(score)
                + (ties < 1 ? " (" + TextTable.percent(ties, 0) + " of each row there)" : "");
    }

    private static List<String> row(String name, RowSet set) {
        return List.of(
                name,
                words(set.rows() == Math.rint(set.rows()) ? "%,.0f" : "%,.1f", set.rows()),
                percent(set.share()),
                rate(set.badRate()),
                percent(set.championPd()),
                percent(set.challengerPd()));
    }

    private Exhibit drivers() {
        boolean both = found.direction().isEmpty();
        List<String> headings = List.of("<Column", "In the challenger", "In the champion", "Push")
                .subList(0, both ? 4 : 2);
        List<SwapDrivers.ColumnGap> all = found.swap().drivers();
        return new Exhibit(
                "What drives the swaps",
                headings,
                all.stream()
                        .limit(MOST_DRIVERS)
                        .filter(gap ->
                                gap.equals(all.get(0)) || !signed(gap.push(), 3).equals("0.000"))
                        .map(gap -> List.of(
                                        gap.column(),
                                        signed(gap.inChallenger(), 3),
                                        signed(gap.inChampion().orElse(0), 3),
                                        signed(gap.push(), 3))
                                .subList(0, headings.size()))
                        .toList(),
                List.of(
                        "Each is the column's mean contribution among those swapped in, less that among those swapped out, in "
                                + found.swap().driverUnit().name()
                                + ". Below 0, that model finds those swapped in safer."
                                + (both ? " The push is how much more the challenger does so." : "")));
    }

    private static Exhibit actions(CrossTable actions) {
        List<List<String>> rows = new ArrayList<>();
        for (int from = 0; from < actions.from().size(); from++) {
            for (int to = 0; to < actions.to().size(); to++) {
                RowSet set = actions.cells().get(from).get(to);
                if (set.rows() > 0) {
                    rows.add(row(
                            from == to
                                    ? actions.from().get(from) + " in both"
                                    : actions.from().get(from) + " -> "
                                            + actions.to().get(to),
                            set));
                }
            }
        }
        return new Exhibit(
                "Actions, each under its own policy",
                List.of(
                        "<Champion -> challenger",
                        "Rows",
                        "Share",
                        "Bad rate (95%)",
                        "Champion's PD",
                        "Challenger's PD"),
                rows,
                List.of());
    }

    /** A long ladder goes on in further tables. */
    private List<Exhibit> migration() {
        CrossTable bands = found.bands();
        int across =
                bands.to().stream().allMatch(label -> label.length() <= LONGEST_BAND) ? BANDS_ACROSS : BANDS_ACROSS / 2;
        String title = "Band migration, in % of all rows: the champion's "
                + (found.direction().isPresent() ? "fifths" : "bands") + " down, and the challenger's across";
        List<Exhibit> parts = new ArrayList<>();
        for (int first = 0; first < bands.to().size(); first += across) {
            int end = Math.min(bands.to().size(), first + across);
            List<List<String>> rows = new ArrayList<>();
            for (List<RowSet> line : bands.cells()) {
                rows.add(Stream.concat(
                                Stream.of(bands.from().get(rows.size())),
                                line.subList(first, end).stream().map(TableExhibits::cell))
                        .toList());
            }
            // A heading that starts with < would lose that character.
            Stream<String> labels = bands.to().subList(first, end).stream()
                    .map(label -> Exhibit.shortened(label, 2 * LONGEST_BAND + 2).replaceFirst("^<", " <"));
            parts.add(new Exhibit(
                    first == 0 ? title : "",
                    Stream.concat(Stream.of("<"), labels).toList(),
                    rows,
                    end == bands.to().size() && bands.from().equals(bands.to())
                            ? List.of(percent(bands.shareMoving(true)) + " move to a riskier band's label, and "
                                    + percent(bands.shareMoving(false))
                                    + " to a safer one. Equal labels need not mean equal PDs.")
                            : List.of()));
        }
        return parts;
    }

    private static String cell(RowSet set) {
        return set.rows() == 0 ? "." : set.share() < 0.0005 ? "<0.1" : words("%.1f", 100 * set.share());
    }
}
