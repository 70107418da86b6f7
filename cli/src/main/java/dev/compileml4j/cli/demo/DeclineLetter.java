package dev.compileml4j.cli.demo;

import dev.compileml4j.data.write.TextTable;
import dev.compileml4j.governance.Recourse;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.Decision;
import dev.compileml4j.runtime.Row;
import java.util.List;

/** Shows what one declined applicant is told: the notice, and the smallest change that would have been approved. */
final class DeclineLetter {
    private final Decider decider;
    private final Recourse recourse;

    DeclineLetter(Artifact withPolicy) {
        decider = Decider.of(withPolicy);
        recourse = Recourse.builder(withPolicy)
                .lower("card_utilization")
                .lower("debt_to_income")
                .build();
    }

    /** For the first who is declined and has a way to approval. */
    String forOneOf(List<List<String>> applicants) {
        List<String> cells = applicants.stream()
                .filter(applicant ->
                        !recourse.find(LoanBook.row(applicant)).changes().isEmpty())
                .findFirst()
                .orElseThrow();
        Row record = LoanBook.row(cells);
        Decision decision = decider.decide(record);
        TextTable notice = new TextTable("<Code", "<Reason", "Points lost");
        decision.notice()
                .forEach(reason -> notice.row(reason.code(), reason.message(), String.valueOf(reason.impactInt())));
        return "Applicant " + LoanBook.cell(cells, LoanBook.ID) + " has "
                + decision.score().points().orElseThrow()
                + " points, and is declined. Against the average applicant:\n\n"
                + notice.toString().indent(2)
                + "\nWhat would have been approved, with less debt:\n\n"
                + recourse.find(record).toText().indent(2);
    }
}
