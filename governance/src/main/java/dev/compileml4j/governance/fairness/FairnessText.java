package dev.compileml4j.governance.fairness;

import dev.compileml4j.data.block.Records;
import dev.compileml4j.data.write.TextTable;
import dev.compileml4j.governance.compare.Exhibit;
import dev.compileml4j.stats.inference.Interval;
import dev.compileml4j.stats.inference.Proportion;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;

/** Fair lending for a terminal: the verdict, and then its tables. */
public final class FairnessText {
    private static final int CAUSES_SHOWN = 3;

    private FairnessText() {}

    public static String of(AgeFinding age) {
        String details = details(age);
        return words(List.of(age.summary())) + (details.isEmpty() ? "" : "\n" + details) + "\n"
                + words(List.of("This is evidence, not a certificate of compliance."));
    }

    public static String of(
            GroupDisparity disparity,
            List<ProxyRanking> screens,
            List<String> absentProhibited,
            Optional<AgeFinding> age,
            boolean feedIsBroken) {
        List<String> verdict = new ArrayList<>();
        if (feedIsBroken) {
            verdict.add("The feed looks broken, so these figures may mislead.");
        }
        verdict.add(FairnessAccount.adverseImpact(disparity).orElseGet(() -> noAdverseImpact(disparity)));
        screens.forEach(screen -> verdict.add(FairnessAccount.proxies(screen)
                .orElse("No input is flagged as a proxy of " + Records.quote(screen.column()) + ".")));
        if (!absentProhibited.isEmpty()) {
            verdict.add("The table lacks the prohibited " + Records.quote(absentProhibited)
                    + ", for which no proxy is sought.");
        }
        age.ifPresent(found -> verdict.add(found.summary()));

        List<String> parts =
                new ArrayList<>(List.of(words(verdict), approvals(disparity).toText()));
        if (disparity.groups().stream().anyMatch(group -> group.outcomes().isPresent())) {
            parts.add(errors(disparity).toText());
        }
        parts.add(causes(disparity).toText());
        screens.forEach(screen -> parts.add(FairnessAccount.exhibit(screen).toText()));
        screens.stream().findFirst().ifPresent(screen -> parts.add(words(List.of(FairnessAccount.method(screen)))));
        age.map(FairnessText::details).filter(details -> !details.isEmpty()).ifPresent(parts::add);
        parts.add(words(List.of(GroupDisparity.CAVEAT)));
        return String.join("\n", parts);
    }

    private static String noAdverseImpact(GroupDisparity disparity) {
        String opening = "In " + Records.quote(disparity.groupColumn()) + ", ";
        return disparity.groups().stream()
                .flatMap(group -> group.impactRatio().stream())
                .min(Comparator.comparingDouble(Interval::value))
                .map(lowest -> opening + "no group is shown to be under four fifths of the approval rate of "
                        + Records.quote(disparity.referenceGroup()) + ". The lowest ratio is " + ratio(lowest) + ".")
                .orElse(opening + "there is no adverse impact ratio, since nobody in the reference group is approved.");
    }

    /** The records are never wrapped, so that they can be copied. */
    private static String details(AgeFinding age) {
        return age.notes().isEmpty()
                ? ""
                : FairnessAccount.exhibit(age).toText()
                        + age.breach()
                                .map(breach -> breach.younger().recordJson() + "\n"
                                        + breach.older().recordJson() + "\n")
                                .orElse("");
    }

    private static Exhibit approvals(GroupDisparity disparity) {
        List<List<String>> rows = disparity.groups().stream()
                .map(group -> List.of(
                        group.name(),
                        String.format(Locale.ROOT, "%,d", group.rows()),
                        group.approved().rate().map(FairnessText::rate).orElse("-"),
                        group.impactRatio()
                                .map(FairnessText::ratio)
                                .orElse(group.name().equals(disparity.referenceGroup()) ? "reference" : "-"),
                        TextTable.percent(group.meanPd(), 1)))
                .toList();
        List<String> notes = new ArrayList<>(List.of("Brackets hold 95% intervals. "
                + disparity
                        .weightColumn()
                        .map(column -> "Every figure but the rows is weighted by " + Records.quote(column) + ".")
                        .orElse("Each row counts once.")));
        if (disparity.line().refers()) {
            notes.add(GroupDisparity.REFERRALS);
        }
        return new Exhibit(
                "Approval at a latent_int under " + disparity.line().referFrom()
                        + (disparity.line().fromPolicy() ? ", by the artifact's policy" : ""),
                List.of("<Group", "Rows", "Approved", "Adverse impact ratio", "Mean PD"),
                rows,
                notes);
    }

    private static Exhibit errors(GroupDisparity disparity) {
        List<List<String>> rows = disparity.groups().stream()
                .flatMap(group -> group.outcomes().stream()
                        .map(known -> List.of(
                                group.name(),
                                share(known.goodsDeclined()),
                                share(known.badsApproved()),
                                TextTable.percent(known.calibration().predicted(), 1),
                                rate(known.calibration().observed()))))
                .toList();
        return new Exhibit(
                "Errors and calibration",
                List.of("<Group", "Goods declined", "Bads approved", "Predicted", "Observed bad rate"),
                rows,
                List.of());
    }

    private static Exhibit causes(GroupDisparity disparity) {
        List<String> sentences = disparity.groups().stream()
                .flatMap(group -> group.scoreGap().stream()
                        .map(gap -> Records.quote(group.name()) + ": "
                                + FairnessAccount.signed(gap.total().points())
                                + gap.features().stream()
                                        .limit(CAUSES_SHOWN)
                                        .map(part -> part.feature() + " "
                                                + FairnessAccount.signed(
                                                        part.amount().points()))
                                        .collect(Collectors.joining(", ", " (", ")"))))
                .toList();
        return Exhibit.ofWords(
                "Mean raw score less that of " + Records.quote(disparity.referenceGroup())
                        + ", in points of risk, with its largest parts",
                sentences);
    }

    private static String words(List<String> sentences) {
        return Exhibit.ofWords("", sentences).toText();
    }

    private static String share(Proportion proportion) {
        return proportion.rate().map(rate -> TextTable.percent(rate.value(), 1)).orElse("-");
    }

    private static String rate(Interval rate) {
        return String.format(
                Locale.ROOT, "%.1f%% (%.1f to %.1f)", 100 * rate.value(), 100 * rate.lower(), 100 * rate.upper());
    }

    private static String ratio(Interval ratio) {
        return String.format(Locale.ROOT, "%.3f (%.3f to %.3f)", ratio.value(), ratio.lower(), ratio.upper());
    }
}
