package dev.compileml4j.governance.report;

import dev.compileml4j.governance.report.markup.HtmlTable;
import dev.compileml4j.governance.report.markup.Numerals;
import dev.compileml4j.governance.report.markup.Tag;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.NoticePart;
import dev.compileml4j.runtime.spec.NoticeRule;
import dev.compileml4j.runtime.spec.PolicyRules;
import dev.compileml4j.stats.inference.WeightSum;
import java.util.List;
import java.util.stream.Collectors;

/** Every sentence that the policy can send, how often it is sent, and the references that choose it. */
final class NoticesSection {
    private NoticesSection() {}

    static Section of(PolicyRules policy, TableProfile profile) {
        List<StoredSentence> sentences = StoredSentence.of(policy, profile.words);
        SentenceCounts counts = profile.sentences;
        String fifth = policy.fifth().stream()
                .mapToObj(reason ->
                        " “" + policy.reasons().get(reason).code() + "” is added as a fifth whenever it counts.")
                .collect(Collectors.joining());
        Section section = new Section("notices", "Notices")
                .lead("Under the artifact’s policy, every applicant who is not approved gets a notice: "
                        + Numerals.whole(counts.notices().rows()) + " of these " + Numerals.count(profile.rows(), "row")
                        + ". It gives up to four reasons, where the applicant falls furthest short of "
                        + whom(policy.reference()) + "." + fifth
                        + " Every sentence that the artifact stores is below.");
        long generated = sentences.stream()
                .filter(sentence ->
                        sentence.generated() && counts.given(sentence.said()).rows() > 0)
                .count();
        if (generated > 0) {
            section.warning("These notices use " + Numerals.count(generated, "generated sentence")
                    + ". Generated text stands in for wording that the lender has not given, and is not fit to send.");
            section.mustAct("The notices use " + Numerals.count(generated, "generated sentence")
                    + ", which the lender must put in its own words before any is sent.");
        }
        return section.table(sentences(sentences, counts))
                .note("Shares are of the notices. A value that picks no sentence is never given as a reason."
                        + profile.weighted("Counts are of rows, and shares"))
                .heading("The references")
                .add(Tag.of("p", rule(profile.content)).with("class", "note"))
                .table(references(policy, profile));
    }

    private static String whom(PolicyRules.Reference reference) {
        return switch (reference) {
            case AVERAGE -> "the average applicant";
            case CUTOFF -> "those who were just approved";
            case BEST -> "the best that each characteristic can give";
        };
    }

    private static HtmlTable sentences(List<StoredSentence> sentences, SentenceCounts counts) {
        HtmlTable table = new HtmlTable("<Subject, and its values", "<Sentence", "Given", "Given first");
        String group = "";
        for (StoredSentence sentence : sentences) {
            SentenceCounts.Said said = sentence.said();
            Tag heading = Tag.of("span", said.code());
            said.column()
                    .ifPresent(column ->
                            heading.add(Tag.of("span", " for " + column).with("class", "note")));
            if (!heading.toString().equals(group)) {
                group = heading.toString();
                table.group(heading);
            }
            Tag message = Tag.of("span");
            if (sentence.generated()) {
                message.add(Tag.of("span", "Generated").with("class", "status advisory"))
                        .text(" ");
            }
            List<String> values = sentence.values().equals(sentence.subjects()) ? List.of() : sentence.values();
            table.row(List.of(
                    Tag.of("span", String.join(", ", sentence.subjects()) + " ")
                            .with("class", "name")
                            .add(Tag.of("span", String.join("; ", values)).with("class", "note")),
                    message.text(said.message()),
                    count(counts.given(said), counts.notices()),
                    count(counts.first(said), counts.notices())));
        }
        return table;
    }

    private static Tag count(WeightSum some, WeightSum notices) {
        String share = some.rows() == 0 ? "" : " (" + Numerals.percent(some.weight() / notices.weight(), 1) + ")";
        return Tag.of("span", Numerals.whole(some.rows()) + share);
    }

    private static String rule(ArtifactContent content) {
        return "To re-add a notice, take the decision’s contributions in half-micro units, of which "
                + Numerals.whole(2 * content.ratio()) + " make a point. Each line’s size is the contribution of its"
                + " features less its reference, and a reason’s size is the sum of the lines with its code. A reason says"
                + " the sentence of its largest line that has one for the applicant’s value, and without any it is not"
                + " given. The notice has the four largest reasons above 0, or else the one largest. A tie goes to the"
                + " earlier line.";
    }

    private static HtmlTable references(PolicyRules policy, TableProfile profile) {
        HtmlTable table = new HtmlTable("<Code", "<Column", "<Features", "Reference, half-micro", "As a score");
        List<String> names = profile.content.features().names();
        for (NoticeRule reason : policy.reasons()) {
            for (NoticePart part : reason.parts()) {
                table.row(
                        reason.code(),
                        part.input().column(),
                        part.features().stream().map(names::get).collect(Collectors.joining(", ")),
                        Numerals.whole(part.referenceHalfMicro()),
                        Numerals.signed(profile.points(part.referenceHalfMicro() / 2.0), 2));
            }
        }
        return table;
    }
}
