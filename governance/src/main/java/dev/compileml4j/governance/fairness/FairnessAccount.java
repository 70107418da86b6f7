package dev.compileml4j.governance.fairness;

import dev.compileml4j.data.block.Records;
import dev.compileml4j.data.write.TextTable;
import dev.compileml4j.governance.compare.Exhibit;
import dev.compileml4j.runtime.Score;
import dev.compileml4j.runtime.json.ShortestDouble;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;

/** The findings and tables of fair lending in words, for a terminal and for the report. */
public final class FairnessAccount {
    private static final double FOUR_FIFTHS = 0.8;
    private static final int INPUTS_SHOWN = 10;
    private static final int NAMES_SHOWN = 5;
    private static final int GROUP_WIDTH = 24;

    private FairnessAccount() {}

    /** Names the groups whose ratio is under four fifths, and under 1 beyond chance. Empty if there are none. */
    public static Optional<String> adverseImpact(GroupDisparity disparity) {
        List<String> behind = disparity.groups().stream()
                .flatMap(group -> group
                        .impactRatio()
                        .filter(ratio -> ratio.value() < FOUR_FIFTHS && ratio.upper() < 1)
                        .map(ratio -> Records.quote(group.name()) + " at " + fixed(ratio.value(), 3))
                        .stream())
                .toList();
        return behind.isEmpty()
                ? Optional.empty()
                : Optional.of("In " + Records.quote(disparity.groupColumn()) + ", the adverse impact ratio against "
                        + Records.quote(disparity.referenceGroup()) + " is under four fifths: " + listed(behind) + ".");
    }

    /** Names the flagged inputs. Empty if there are none. */
    public static Optional<String> proxies(ProxyRanking ranking) {
        List<String> flagged = ranking.flagged().stream()
                .map(input -> Records.quote(input.name()) + " at " + fixed(input.strength(), 2))
                .toList();
        return flagged.isEmpty()
                ? Optional.empty()
                : Optional.of("Possible proxies of " + Records.quote(ranking.column()) + ", by strength from 0 to 1: "
                        + listed(flagged) + ".");
    }

    private static String listed(List<String> items) {
        return items.stream().limit(NAMES_SHOWN).collect(Collectors.joining(", "))
                + (items.size() > NAMES_SHOWN ? " and " + (items.size() - NAMES_SHOWN) + " more" : "");
    }

    /** The strongest inputs, and all that are flagged. */
    public static Exhibit exhibit(ProxyRanking ranking) {
        List<List<String>> rows = ranking.inputs().stream()
                .limit(Math.max(INPUTS_SHOWN, ranking.flagged().size()))
                .map(input -> List.of(
                        input.name(),
                        fixed(input.strength(), 2),
                        ranking.flags(input) ? "flagged" : input.beyondChance() ? "" : "may be chance",
                        Exhibit.shortened(input.group(), GROUP_WIDTH),
                        signed(input.groupGapPoints()),
                        signed(input.gapPoints())))
                .toList();
        ProxyRanking.Signal score = ranking.score();
        List<String> notes = new ArrayList<>(List.of("The score itself has a strength of " + fixed(score.strength(), 2)
                + ", for " + Records.quote(score.group()) + (score.beyondChance() ? "." : ", which may be chance.")));
        if (rows.size() < ranking.inputs().size()) {
            notes.add("These are the first " + rows.size() + " of "
                    + ranking.inputs().size() + " inputs.");
        }
        return new Exhibit(
                "Proxies of " + Records.quote(ranking.column()),
                List.of("<Input", "Strength", "<", "<Group told best", "Its score gap", "Through this input"),
                rows,
                notes);
    }

    /** How to read a screen. */
    public static String method(ProxyRanking ranking) {
        return "Strength is how well an input tells one group from the others, from 0 to 1, corrected for chance. It is flagged from "
                + ShortestDouble.brief(ranking.threshold()) + ". A number has up to " + ValuesByGroup.NUMBER_BINS
                + " bins of about equal weight, and each label, special code and gap has its own. A score gap is that group's mean raw"
                + " score less the others', in points of risk. Inputs that are proxies only together are not seen.";
    }

    /** The two applicants of a breach, if there is one, and what the verdict covers. */
    public static Exhibit exhibit(AgeFinding age) {
        List<String> headings = new ArrayList<>(List.of("<Applicant", "Age", "raw_micro", "latent_int", "Band", "PD"));
        List<List<String>> rows = new ArrayList<>();
        List<String> notes = new ArrayList<>(age.notes());
        age.breach().ifPresent(breach -> {
            rows.add(cells("Younger", breach.younger()));
            rows.add(cells("Older", breach.older()));
            Score older = breach.older().score();
            older.points().ifPresent(points -> headings.add("Points"));
            older.action().ifPresent(action -> headings.add("<Action"));
            if (older.latentInt() == breach.younger().score().latentInt()) {
                notes.add(
                        "Rounding or the end of the scale gives these two the same latent_int. The rule is judged on the raw score.");
            }
            notes.add("The two records follow, the younger first. Scoring them gives these figures.");
        });
        return new Exhibit("The age-62 rule", headings, rows, notes);
    }

    private static List<String> cells(String who, AgeFinding.Applicant applicant) {
        Score score = applicant.score();
        List<String> cells = new ArrayList<>(List.of(
                who,
                ShortestDouble.brief(applicant.age()),
                String.valueOf(score.rawMicro()),
                String.valueOf(score.latentInt()),
                score.band(),
                TextTable.percent(score.pd(), 2)));
        score.points().ifPresent(points -> cells.add(String.valueOf(points)));
        score.action().ifPresent(action -> cells.add(action.name().toLowerCase(Locale.ROOT)));
        return cells;
    }

    static String fixed(double value, int decimals) {
        return String.format(Locale.ROOT, "%." + decimals + "f", value);
    }

    static String signed(double points) {
        return Math.abs(points) < 0.05 ? "0.0" : String.format(Locale.ROOT, "%+.1f", points);
    }
}
