package dev.compileml4j.governance.change;

import dev.compileml4j.data.write.TextTable;
import dev.compileml4j.governance.change.SettingChange.Topic;
import dev.compileml4j.governance.measure.FeatureWords;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.contract.NumberForm;
import dev.compileml4j.runtime.contract.Unmatched;
import dev.compileml4j.runtime.json.ShortestDouble;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.Calibration;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.runtime.spec.NoticePart;
import dev.compileml4j.runtime.spec.NoticeRule;
import dev.compileml4j.runtime.spec.PolicyRules;
import dev.compileml4j.runtime.spec.ReasonText;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What differs between two artifacts outside their tables: inputs, scale, calibration, bands, policy and wording. */
final class SettingChanges {
    private static final String NONE = "none";

    private final ArtifactContent was;
    private final ArtifactContent now;
    private final FeatureWords oldValues;
    private final FeatureWords newValues;
    private final List<SettingChange> found = new ArrayList<>();

    private SettingChanges(ArtifactContent was, ArtifactContent now) {
        this.was = was;
        this.now = now;
        oldValues = new FeatureWords(was.features());
        newValues = new FeatureWords(now.features());
    }

    static List<SettingChange> of(ArtifactContent was, ArtifactContent now) {
        SettingChanges changes = new SettingChanges(was, now);
        ColumnMatch.of(was.features(), now.features()).forEach(changes::compareInput);
        changes.compareScale();
        changes.compareGrading();
        changes.comparePolicy();
        changes.compareWording();
        return changes.found;
    }

    /** Those that the others lack, in words. */
    static String apartFrom(Set<String> some, Set<String> others) {
        List<String> own = some.stream().filter(one -> !others.contains(one)).toList();
        return own.isEmpty() ? NONE : String.join(", ", own);
    }

    private void note(Topic topic, String subject, String before, String after) {
        if (!before.equals(after)) {
            found.add(new SettingChange(topic, subject, before, after));
        }
    }

    private void note(Topic topic, String subject, Function<ArtifactContent, String> words) {
        note(topic, subject, words.apply(was), words.apply(now));
    }

    private void compareInput(ColumnMatch match) {
        Optional<Input> before =
                match.oldInput().stream().mapToObj(was.features().inputs()::get).findFirst();
        Optional<Input> after =
                match.newInput().stream().mapToObj(now.features().inputs()::get).findFirst();
        note(
                Topic.INPUT,
                match.name(),
                before.map(SettingChanges::type).orElse(SettingChange.NO_INPUT),
                after.map(SettingChanges::type).orElse(SettingChange.NO_INPUT));
        if (before.isEmpty() || after.isEmpty()) {
            return;
        }
        BiConsumer<Topic, BiFunction<Features, Input, String>> compare = (topic, words) -> note(
                topic,
                match.name(),
                words.apply(was.features(), before.get()),
                words.apply(now.features(), after.get()));
        compare.accept(Topic.INPUT, (features, input) -> "named " + input.column());
        compare.accept(
                Topic.SPECIAL_CODES,
                (features, input) -> listed(input.specialValues().stream()
                        .map(Input.SpecialValue::value)
                        .sorted()
                        .map(ShortestDouble::brief)));
        compare.accept(Topic.GAPS, SettingChanges::gaps);
        note(
                Topic.BASELINE,
                match.name(),
                baseline(was, oldValues, before.get()),
                baseline(now, newValues, after.get()));
        compare.accept(
                Topic.TRAINING_RANGE,
                (features, input) -> input.range()
                        .map(range -> end(range.least()) + " to " + end(range.greatest()))
                        .orElse(NONE));
    }

    private static String baseline(ArtifactContent content, FeatureWords words, Input input) {
        return words.of(input.feature(), content.features().baseline().get(input.feature()));
    }

    private static String end(double value) {
        return Double.isFinite(value) ? ShortestDouble.brief(value) : "open";
    }

    private static String type(Input input) {
        if (input instanceof Input.TextCategory text) {
            return switch (text.rule()) {
                case STANDARD -> "a category";
                case PLAIN -> "a category with plain matching";
                case BOOLEAN -> "a boolean";
            };
        }
        NumberForm form = input.form();
        return (input instanceof Input.Numeric ? "a number" : "a category of numbers")
                + (form.unit().isEmpty() ? "" : " in " + form.unit())
                + (form.dash() == NumberForm.Dash.UNKNOWN
                        ? ""
                        : ", where a dash is " + form.dash().name().toLowerCase(Locale.ROOT))
                + (form.readsBooleans() ? ", or true or false" : "");
    }

    private static String gaps(Features features, Input input) {
        String gap = features.requires(input)
                ? "a gap is refused"
                : input.missingFlag().isPresent() ? "a gap has its own score" : "a gap takes the baseline";
        if (!(input instanceof Input.Category category)) {
            return gap;
        }
        return gap + "; an unseen label is "
                + (category.unmatched() instanceof Unmatched.Other
                        ? "other"
                        : category.unmatched() instanceof Unmatched.AsMissing ? "a gap" : "refused");
    }

    private void compareScale() {
        note(
                Topic.SCALE,
                "input precision",
                content -> content.model().inputPrecision().spelling());
        note(Topic.SCALE, "latent range", content -> "0 to " + content.scale() + ", in steps of 1/" + content.ratio());
        note(
                Topic.SCALE,
                "latent",
                content -> RawUnit.logitMap(content)
                        .map(map -> digits(map.intercept() * (double) content.scale()) + " + "
                                + digits(map.slope() * (double) content.scale()) + " × log-odds")
                        .orElse("not recorded in log-odds"));
        note(
                Topic.SCALE,
                "points",
                content -> content.points()
                        .map(points -> points.offset() + " less the latent; " + points.statedScale()
                                + (points.pdOnScale() ? "" : ", which the PD no longer follows"))
                        .orElse(NONE));
    }

    private static String digits(double value) {
        return new BigDecimal(value)
                .round(new MathContext(8))
                .stripTrailingZeros()
                .toPlainString();
    }

    private void compareGrading() {
        if (!was.calibrationOrIdentity().equals(now.calibrationOrIdentity())) {
            found.add(new SettingChange(
                    Topic.CALIBRATION, "PD table", calibration(was), "another table: " + calibration(now)));
        }
        note(Topic.BANDS, "labels", content -> listed(content.bands().labels().stream()));
        note(
                Topic.BANDS,
                "edges",
                content -> listed(content.bands().cutoffsInt().stream().map(String::valueOf)));
    }

    private static String calibration(ArtifactContent content) {
        Calibration table = content.calibrationOrIdentity();
        List<Long> ppm = table.pdPpm();
        return ppm.size() + (table.mode() == Calibration.Mode.STEP ? " steps" : " knots") + ", from a PD of "
                + TextTable.percent((double) ppm.get(0) / Calibration.PPM, 4) + " to "
                + TextTable.percent((double) ppm.get(ppm.size() - 1) / Calibration.PPM, 4);
    }

    private void comparePolicy() {
        note(
                Topic.POLICY,
                "cutoff",
                content -> content.policy()
                        .map(policy -> "declines from " + policy.cutoff()
                                + (policy.referFrom() < policy.cutoff() ? ", refers from " + policy.referFrom() : ""))
                        .orElse("no policy"));
        if (was.policy().isEmpty() || now.policy().isEmpty()) {
            return;
        }
        PolicyRules before = was.policy().get();
        PolicyRules after = now.policy().get();
        note(
                Topic.POLICY,
                "reference",
                before.reference().spelling(),
                after.reference().spelling());
        note(Topic.POLICY, "fifth reason", fifth(before), fifth(after));
        note(Topic.WORDING, "last resort", lastResort(before), lastResort(after));
        if (!choiceOfReasons(before).equals(choiceOfReasons(after))) {
            note(Topic.POLICY, "notice", "its references and ranges", "others, so a notice may give other reasons");
        }
        Map<String, Set<String>> oldWords = noticeWords(before);
        Map<String, Set<String>> newWords = noticeWords(after);
        Stream.concat(newWords.keySet().stream(), oldWords.keySet().stream())
                .distinct()
                .forEach(column -> {
                    Set<String> from = oldWords.getOrDefault(column, Set.of());
                    Set<String> to = newWords.getOrDefault(column, Set.of());
                    note(Topic.WORDING, "notice of " + column, apartFrom(from, to), apartFrom(to, from));
                });
    }

    private static String fifth(PolicyRules policy) {
        return listed(
                policy.fifth().stream().mapToObj(at -> policy.reasons().get(at).code()));
    }

    private static String lastResort(PolicyRules policy) {
        return policy.lastResort().code() + ": " + policy.lastResort().message();
    }

    private static List<List<Object>> choiceOfReasons(PolicyRules policy) {
        return policy.parts().stream()
                .map(part -> List.<Object>of(
                        part.input().column(),
                        part.referenceHalfMicro(),
                        part.cuts(),
                        part.ranges(),
                        part.special(),
                        part.missing()))
                .toList();
    }

    private static Map<String, Set<String>> noticeWords(PolicyRules policy) {
        Map<String, Set<String>> words = new LinkedHashMap<>();
        for (NoticeRule reason : policy.reasons()) {
            for (NoticePart part : reason.parts()) {
                Set<String> ofColumn = words.computeIfAbsent(part.input().column(), column -> new LinkedHashSet<>());
                part.sentences()
                        .forEach(sentence -> ofColumn.add(
                                reason.code() + " " + sentence.subject() + ": \"" + sentence.message() + "\""));
            }
        }
        return words;
    }

    private void compareWording() {
        note(Topic.WORDING, "reasons in a decision", content -> String.valueOf(content.topK()));
        Map<String, Set<String>> before = reasonWords(was);
        Map<String, Set<String>> after = reasonWords(now);
        after.forEach((feature, to) -> {
            Set<String> from = before.getOrDefault(feature, to);
            note(Topic.WORDING, feature, apartFrom(from, to), apartFrom(to, from));
        });
    }

    private static Map<String, Set<String>> reasonWords(ArtifactContent content) {
        Map<String, Set<String>> words = new LinkedHashMap<>();
        for (ReasonText text : content.reasonTexts()) {
            words.put(
                    content.features().names().get(words.size()),
                    new LinkedHashSet<>(List.of(
                            "shown as \"" + text.label() + "\"",
                            "adverse " + text.adverseCode() + ": \"" + text.adverseMessage() + "\"",
                            "favorable " + text.favorableCode() + ": \"" + text.favorableMessage() + "\"",
                            text.suppressed() ? "suppressed" : "not suppressed")));
        }
        return words;
    }

    static String listed(Stream<String> items) {
        String all = items.collect(Collectors.joining(", "));
        return all.isEmpty() ? NONE : all;
    }
}
