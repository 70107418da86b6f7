package dev.compileml4j.export.program;

import static dev.compileml4j.export.program.Constant.Kind.AMOUNT;
import static dev.compileml4j.export.program.Constant.Kind.INDEX;
import static dev.compileml4j.export.program.Constant.Kind.MESSAGE;
import static dev.compileml4j.export.program.Constant.Kind.REAL;
import static dev.compileml4j.export.program.Constant.Kind.TEXT;
import static dev.compileml4j.export.program.Constant.NO_ROW;

import dev.compileml4j.export.problems.ExportCode;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.spec.NoticePart;
import dev.compileml4j.runtime.spec.NoticeRule;
import dev.compileml4j.runtime.spec.PolicyRules;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** A policy's reasons, as the tables with which a generated program chooses a notice. */
final class PolicyTables {
    /** C99 promises strings of only 4,095 bytes. */
    static final int MOST_MESSAGE_BYTES = 4_000;

    private final ConstantTable rules = new ConstantTable(
            "notice_rule",
            "The reasons that a notice can give, each with a part for each of its columns. Fifth is 1 for the one that"
                    + " is added after the principal four whenever it counts.",
            INDEX.named("first_part"),
            INDEX.named("last_part"),
            AMOUNT.named("fifth"));
    private final ConstantTable parts = new ConstantTable(
            "part",
            "A part's size is the contribution of its members, less its reference, in half micro units. Its sentence"
                    + " is that of the first of its flags that is set, or else that for a gap in its own feature, or"
                    + " else that of a range. With no sentence it is silent.",
            INDEX.named("first_member"),
            INDEX.named("last_member"),
            AMOUNT.named("reference"),
            INDEX.named("first_flag"),
            INDEX.named("last_flag"),
            INDEX.named("own_feature"),
            INDEX.named("gap_sentence"),
            INDEX.named("first_range"));
    private final ConstantTable members =
            new ConstantTable("part_member", "The features of each part.", INDEX.named("feature"));
    private final ConstantTable flags = new ConstantTable(
            "part_flag",
            "For each part: the flags of its column's special codes, and then its missing flag.",
            INDEX.named("feature"),
            INDEX.named("sentence"));
    final ConstantTable ranges = new ConstantTable(
            "part_range",
            "A value falls in the first range of its part whose top is not below it. These tops ignore the input"
                    + " precision.",
            REAL.named("top"),
            INDEX.named("sentence"));
    private final ConstantTable sentences = new ConstantTable(
            "sentence",
            "What a notice can say. The last is for a notice in which no reason can be given.",
            TEXT.named("code"),
            AMOUNT.named("bytes"),
            MESSAGE.named("message"));

    PolicyTables(PolicyRules policy) {
        for (NoticeRule rule : policy.reasons()) {
            int firstPart = parts.size();
            rule.parts().forEach(part -> addPart(rule.code(), part));
            boolean fifth = policy.fifth().orElse(NO_ROW) == rules.size();
            rules.heading(rule.code());
            rules.add(firstPart, parts.size() - 1, fifth ? 1 : 0);
        }
        addSentence(policy.lastResort().code(), policy.lastResort().message());
    }

    List<ConstantTable> all() {
        return List.of(rules, parts, members, flags, ranges, sentences);
    }

    private void addPart(String code, NoticePart part) {
        Input input = part.input();
        int firstMember = members.size();
        int firstFlag = flags.size();
        int firstRange = ranges.size();
        int firstSentence = sentences.size();
        IntUnaryOperator row = position -> position == NoticePart.SILENT ? NO_ROW : firstSentence + position;

        part.sentences().forEach(sentence -> addSentence(code, sentence.message()));
        part.features().forEach(members::add);
        for (int special = 0; special < part.special().size(); special++) {
            int sentence = row.applyAsInt(part.special().get(special));
            input.specialValues().get(special).flag().ifPresent(flag -> flags.add(flag, sentence));
        }
        int gapSentence = row.applyAsInt(part.missing());
        input.missingFlag().ifPresent(flag -> flags.add(flag, gapSentence));
        ranges.heading(input.column());
        for (int range = 0; range < part.ranges().size(); range++) {
            double top = range < part.cuts().size() ? part.cuts().get(range) : Double.POSITIVE_INFINITY;
            ranges.add(top, row.applyAsInt(part.ranges().get(range)));
        }
        parts.heading(input.column());
        parts.add(
                firstMember,
                members.size() - 1,
                part.referenceHalfMicro(),
                firstFlag,
                flags.size() - 1,
                input.feature(),
                gapSentence,
                firstRange);
    }

    private void addSentence(String code, String message) {
        int bytes = Utf8.length(message);
        if (bytes > MOST_MESSAGE_BYTES) {
            throw ExportCode.MESSAGE_TOO_LONG.refusal("a message of the reason \"" + code + "\" has " + bytes
                    + " bytes in UTF-8, and a program holds at most " + MOST_MESSAGE_BYTES
                    + ". Shorten it, and add the policy again");
        }
        sentences.add(code, bytes, message);
    }
}
