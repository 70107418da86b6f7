package dev.compileml4j.compiler.policy;

import dev.compileml4j.data.block.Records;
import dev.compileml4j.data.write.TextTable;
import dev.compileml4j.runtime.Action;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.Points;
import dev.compileml4j.runtime.spec.PolicyRules;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a policy does to the table that it was made from. */
public record PolicySummary(ArtifactContent content, PolicyRules rules, ScoredApplicants applicants) {
    public Map<Action, Double> shares() {
        return Stream.of(Action.values())
                .collect(Collectors.toMap(
                        action -> action, action -> sums(action).shareOf(applicants.all())));
    }

    public String text(List<String> hiddenColumns) {
        String weights = applicants
                .weightColumn()
                .map(column -> ", weighted by " + Records.quote(column))
                .orElse("");
        String fifth = rules.fifth().stream()
                .mapToObj(reason ->
                        " " + Records.quote(rules.reasons().get(reason).code())
                                + " is added as a fifth whenever it counts.")
                .collect(Collectors.joining());
        String hidden = hiddenColumns.isEmpty()
                ? ""
                : "These count in the score, but are never given: " + Records.quote(hiddenColumns) + ".\n";
        return String.format(
                        Locale.ROOT,
                        "The policy, on %,d applicants%s:\n\n",
                        applicants.all().rows(),
                        weights)
                + actions().toString().indent(2)
                + "\nA notice gives up to four of " + rules.reasons().size() + " codes." + fifth + "\n"
                + "It compares the applicant with " + compared() + ".\n"
                + hidden
                + "Scores, bands, PDs and reasons are as before.\n";
    }

    private TextTable actions() {
        Optional<Points> points = content.points();
        TextTable table = new TextTable(
                "<Action", "<latent_int", points.isPresent() ? "<Points" : "<", "Rows", "Share", "Mean PD");
        for (Action action : Action.values()) {
            if (from(action) < below(action)) {
                ApplicantSums sums = sums(action);
                long highest = below(action) - 1;
                table.row(
                        action.spelling(),
                        from(action) + " to " + highest,
                        points.map(scale -> scale.of(highest) + " to " + scale.of(from(action)))
                                .orElse(""),
                        String.format(Locale.ROOT, "%,d", sums.rows()),
                        TextTable.percent(sums.shareOf(applicants.all()), 1),
                        TextTable.percent(sums.meanPd(), 2));
            }
        }
        return table;
    }

    private String compared() {
        return switch (rules.reference()) {
            case AVERAGE -> "the average applicant";
            case BEST -> "the best that each column can give";
            case CUTOFF -> {
                long from = applicants.justApprovedFrom(rules.referFrom());
                yield String.format(
                        Locale.ROOT,
                        "the %,d who were just approved, at a latent_int of %d to %d",
                        applicants.between(from, rules.referFrom()).rows(),
                        from,
                        rules.referFrom() - 1);
            }
        };
    }

    private ApplicantSums sums(Action action) {
        return applicants.between(from(action), below(action));
    }

    private long from(Action action) {
        return switch (action) {
            case APPROVE -> 0;
            case REFER -> rules.referFrom();
            case DECLINE -> rules.cutoff();
        };
    }

    private long below(Action action) {
        return switch (action) {
            case APPROVE -> rules.referFrom();
            case REFER -> rules.cutoff();
            case DECLINE -> content.scale() + 1;
        };
    }
}
