package dev.compileml4j.runtime.spec;

import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonField;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/** Reads an artifact's policy, and checks everything that a notice relies on. */
final class PolicyReader {
    /** Of all the references together. With the limits on a model, it keeps a reason's size within 18 digits. */
    private static final long MAX_REFERENCES = 100_000_000_000_000_000L;

    private final Map<String, Input> inputs = new HashMap<>();
    private final List<String> featureNames;
    private final Set<String> codes = new HashSet<>();
    private final Set<Integer> takenFeatures = new HashSet<>();
    private long referencesLeft = MAX_REFERENCES;

    private PolicyReader(Features features) {
        features.inputs().forEach(input -> inputs.put(input.column(), input));
        featureNames = features.names();
    }

    static Optional<PolicyRules> read(JsonField document, Features features, Model model, long scale) {
        return document.get(PolicyRules.FIELD)
                .optional()
                .filter(field -> field.value() instanceof Json.Obj && field.has(PolicyRules.MARKER))
                .map(field -> new PolicyReader(features).policy(field, model, scale));
    }

    private PolicyRules policy(JsonField field, Model model, long scale) {
        if (field.get(PolicyRules.MARKER).integer(1, Long.MAX_VALUE) > PolicyRules.VERSION) {
            throw field.get(PolicyRules.MARKER).problem("this policy needs a newer release of compileml4j");
        }
        if (!model.exactAttribution()) {
            throw field.problem("needs exact contributions, but a tree has depth " + model.depth());
        }
        long cutoff = field.get("cutoff").integer(0, scale + 1);
        List<NoticeRule> reasons =
                field.get("reasons").items().stream().map(this::reason).toList();
        JsonField last = field.get("last_resort");
        return new PolicyRules(
                cutoff,
                field.get("refer_from").integer(0, cutoff),
                field.get("reference").oneOf(List.of(PolicyRules.Reference.values()), PolicyRules.Reference::spelling),
                reasons,
                field.get("fifth")
                        .readOr(
                                OptionalInt.empty(),
                                code -> OptionalInt.of(reasons.indexOf(code.oneOf(reasons, NoticeRule::code)))),
                new PolicyRules.LastResort(
                        words(last.get("code")),
                        words(last.get("message")),
                        last.get("generated").bool()));
    }

    private NoticeRule reason(JsonField reason) {
        String code = words(reason.get("code"));
        if (!codes.add(code)) {
            throw reason.get("code").problem("\"" + code + "\" is the code of an earlier reason too");
        }
        return new NoticeRule(
                code, reason.get("parts").items().stream().map(this::part).toList());
    }

    private NoticePart part(JsonField part) {
        Input input = inputs.get(part.get("column").text());
        if (input == null) {
            throw part.get("column").expected("the column of an input");
        }
        long reference = part.get("reference_half_micro").integer(-referencesLeft, referencesLeft);
        referencesLeft -= Math.abs(reference);
        List<NoticeSentence> sentences = part.get("sentences").items().stream()
                .map(sentence -> new NoticeSentence(
                        sentence.get("subject").text(),
                        words(sentence.get("message")),
                        sentence.get("generated").bool()))
                .toList();
        List<Double> cuts = cuts(part.get("cuts"));
        return new NoticePart(
                input,
                part.get("features").items().stream()
                        .map(name -> feature(name, input))
                        .toList(),
                reference,
                sentences,
                cuts,
                positions(part.get("ranges").items(cuts.size() + 1, "range between the cuts"), sentences),
                positions(part.get("special").items(input.specialValues().size(), "special code"), sentences),
                position(part.get("missing"), sentences));
    }

    private int feature(JsonField name, Input input) {
        int feature = name.oneOf(input.features(), featureNames::get);
        if (!takenFeatures.add(feature)) {
            throw name.problem("\"" + name.text() + "\" is in an earlier part too");
        }
        return feature;
    }

    private static List<Double> cuts(JsonField field) {
        List<Double> cuts = field.items().stream().map(JsonField::number).toList();
        for (int cut = 1; cut < cuts.size(); cut++) {
            if (cuts.get(cut) <= cuts.get(cut - 1)) {
                throw field.items().get(cut).problem("must increase strictly");
            }
        }
        return cuts;
    }

    private static List<Integer> positions(List<JsonField> fields, List<NoticeSentence> sentences) {
        return fields.stream().map(field -> position(field, sentences)).toList();
    }

    private static int position(JsonField field, List<NoticeSentence> sentences) {
        return field.readOr(NoticePart.SILENT, given -> (int) given.integer(0, sentences.size() - 1));
    }

    /** An empty code or message would read as no reason at all in a table. */
    private static String words(JsonField field) {
        if (field.text().isBlank()) {
            throw field.expected("some text");
        }
        return field.text();
    }
}
