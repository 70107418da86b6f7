package dev.compileml4j.export.sql;

import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.contract.Unmatched;
import dev.compileml4j.runtime.spec.NoticePart;
import dev.compileml4j.runtime.spec.NoticeRule;
import dev.compileml4j.runtime.spec.NoticeSentence;
import dev.compileml4j.runtime.spec.PolicyRules;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;

/**
 * A policy's sentences, by number. The steps carry only the numbers, so no collation can bear on a notice, and only the
 * result has text. An earlier reason or part has higher numbers than a later one, so a number also breaks a tie.
 */
final class SentenceSql {
    /** For a silent part, and for a rank without a reason. */
    static final int NONE = 0;

    static final int LAST_RESORT = 1;

    /** @param first the number of the part's first sentence. The others count down from it */
    record NumberedPart(NoticePart part, String column, int first) {
        private String numberOf(int sentence) {
            return Integer.toString(sentence == NoticePart.SILENT ? NONE : first - sentence);
        }

        private String numberAt(double value) {
            return numberOf(part.ranges()
                    .get((int) part.cuts().stream().filter(cut -> cut < value).count()));
        }
    }

    private final SqlSyntax syntax;
    private final List<List<NumberedPart>> reasons = new ArrayList<>();

    // By number, as SQL.
    private final List<String> codes = new ArrayList<>();
    private final List<String> messages = new ArrayList<>();

    SentenceSql(SqlSyntax syntax, PolicyRules policy) {
        this.syntax = syntax;
        int highest = LAST_RESORT
                + policy.parts().stream()
                        .mapToInt(part -> part.sentences().size())
                        .sum();
        int position = 0;
        for (NoticeRule reason : policy.reasons()) {
            List<NumberedPart> parts = new ArrayList<>();
            for (NoticePart part : reason.parts()) {
                parts.add(new NumberedPart(part, "s" + position++, highest - codes.size()));
                for (NoticeSentence sentence : part.sentences()) {
                    codes.add(syntax.string(reason.code()));
                    messages.add(syntax.string(sentence.message()));
                }
            }
            reasons.add(parts);
        }
        codes.addAll(List.of(syntax.string(policy.lastResort().code()), "NULL"));
        messages.addAll(List.of(syntax.string(policy.lastResort().message()), "NULL"));
        Collections.reverse(codes);
        Collections.reverse(messages);
    }

    /** Each reason's parts. */
    List<List<NumberedPart>> reasons() {
        return reasons;
    }

    /** Every number is below this. */
    int count() {
        return codes.size();
    }

    /** The name of each part's column. */
    List<String> columns() {
        return reasons.stream().flatMap(List::stream).map(NumberedPart::column).toList();
    }

    /** The columns of this input's parts, each with the number of the sentence that its value picks. */
    List<String> picks(SourceColumn column, double baseline) {
        return reasons.stream()
                .flatMap(List::stream)
                .filter(numbered -> numbered.part().input().equals(column.input()))
                .map(numbered -> pick(numbered, column, baseline) + " AS " + numbered.column())
                .toList();
    }

    private String pick(NumberedPart numbered, SourceColumn column, double baseline) {
        NoticePart part = numbered.part();
        CaseSql number = new CaseSql().when(column.isMissing(), numbered.numberOf(part.missing()));
        List<Input.SpecialValue> specials = part.input().specialValues();
        for (int code = 0; code < specials.size(); code++) {
            // Without a flag, a special code leaves the runtime nothing to see but the baseline.
            boolean flagged = specials.get(code).flag().isPresent();
            number.when(
                    column.isEqual(syntax, specials.get(code).value()),
                    flagged ? numbered.numberOf(part.special().get(code)) : numbered.numberAt(baseline));
        }
        if (part.input() instanceof Input.Category category && category.unmatched() instanceof Unmatched.Other other) {
            number.when(column.isUnmatched(), numbered.numberAt(other.code()));
        }
        return number.otherwise(ladder(
                cut -> column.value() + " <= " + syntax.number(part.cuts().get(cut) + 0.0),
                part.ranges().stream().map(numbered::numberOf).toList()));
    }

    /** The code of the sentence of this number. NULL for {@link #NONE}. */
    String code(String number) {
        return syntax.chosenText(ladder(bound -> number + " <= " + bound, codes));
    }

    /** Likewise, its message. */
    String message(String number) {
        return syntax.chosenText(ladder(bound -> number + " <= " + bound, messages));
    }

    /** A ladder in which equal neighbours share a rung. */
    private static String ladder(IntFunction<String> isUpTo, List<String> values) {
        List<String> conditions = new ArrayList<>();
        List<String> rungs = new ArrayList<>();
        int last = values.size() - 1;
        for (int at = 0; at < last; at++) {
            if (!values.get(at).equals(values.get(at + 1))) {
                conditions.add(isUpTo.apply(at));
                rungs.add(values.get(at));
            }
        }
        rungs.add(values.get(last));
        return Sql.ladder(conditions, rungs);
    }
}
