package dev.compileml4j.cli.demo;

import dev.compileml4j.data.write.TextTable;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.Contribution;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.Decision;
import dev.compileml4j.runtime.Reason;
import dev.compileml4j.runtime.Score;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.spec.Features;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Shows a few applicants' decisions, with the reasons and the sum that they belong to. */
final class ApplicantCards {
    private static final List<Double> RISK_QUANTILES = List.of(0.05, 0.75, 0.97);
    private static final int REASONS_SHOWN = 5;
    private static final double POINTS_PER_MARK = 10;

    private final Decider decider;
    private final Features features;

    ApplicantCards(Artifact artifact) {
        decider = Decider.of(artifact);
        features = Artifacts.content(artifact).features();
    }

    String of(List<List<String>> applicants) {
        List<Applicant> byRisk = applicants.stream()
                .map(cells -> new Applicant(cells, decider.score(LoanBook.row(cells))))
                .sorted(Comparator.comparingLong(applicant -> applicant.score().rawMicro()))
                .toList();
        return RISK_QUANTILES.stream()
                .map(quantile ->
                        card(byRisk.get((int) (quantile * byRisk.size())).cells()))
                .collect(Collectors.joining("\n"));
    }

    private String card(List<String> cells) {
        Decision decision = decider.decide(LoanBook.row(cells));
        List<Reason> shown = Stream.concat(decision.adverseReasons().stream(), decision.favorableReasons().stream())
                .sorted(Comparator.comparingLong(reason -> -Math.abs(reason.impactHalfMicro())))
                .limit(REASONS_SHOWN)
                .sorted(Comparator.comparingLong(reason -> -reason.impactHalfMicro()))
                .toList();
        TextTable table = new TextTable("Points", "<", "<Because", "<Reason given");
        shown.forEach(reason ->
                table.row(signed(reason.impactInt()), bar(reason.impactInt()), fact(reason, cells), reason.message()));
        long total = decision.contributions().stream()
                .mapToLong(Contribution::impactInt)
                .sum();
        table.row(signed(total - shown.stream().mapToLong(Reason::impactInt).sum()), "", "everything else", "");
        table.row(signed(total), "", "in all, against a typical applicant", "");
        Score score = decision.score();
        return String.format(
                        Locale.ROOT,
                        "Applicant %s   score %d   band %s   PD %s\n",
                        LoanBook.cell(cells, LoanBook.ID),
                        score.latentInt(),
                        score.band(),
                        TextTable.percent(score.pd(), 2))
                + table.toString().indent(2);
    }

    private String fact(Reason reason, List<String> cells) {
        int feature = features.names().indexOf(reason.feature());
        String column = features.inputs().stream()
                .filter(input -> input.feature() == feature || input.flags().contains(feature))
                .findFirst()
                .orElseThrow()
                .column();
        return column + (LoanBook.cell(cells, column).isEmpty() ? " is missing" : " = " + LoanBook.cell(cells, column));
    }

    private static String signed(long points) {
        return String.format(Locale.ROOT, "%+d", points);
    }

    private static String bar(long points) {
        return (points > 0 ? "+" : "-").repeat((int) Math.ceil(Math.abs(points) / POINTS_PER_MARK));
    }

    private record Applicant(List<String> cells, Score score) {}
}
