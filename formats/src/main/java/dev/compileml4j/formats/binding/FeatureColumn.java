package dev.compileml4j.formats.binding;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.block.Amounts;
import dev.compileml4j.data.block.CellKind;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.data.number.Notation;
import dev.compileml4j.formats.source.LabelDoubt;
import dev.compileml4j.formats.source.ModelCode;
import dev.compileml4j.formats.source.SourceFeature;
import dev.compileml4j.formats.source.SourceFeature.Kind;
import dev.compileml4j.formats.source.SourceModel;
import dev.compileml4j.formats.source.TwoValuedFeatures;
import dev.compileml4j.runtime.contract.LabelRule;
import dev.compileml4j.runtime.contract.Reading;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;

/** Reads one column's cells as the values of one feature, and counts the labels that the model does not know. */
final class FeatureColumn {
    /** The code of several labels that differ only in their padding, which a table's reader removes. */
    private static final int AMBIGUOUS = -2;

    private static final int UNSEEN_COUNTED = 1000;

    private final SourceFeature feature;
    private final int column;
    private final boolean takesWords;
    private final boolean plainFlag;
    private final boolean spacesWereLost;
    private final Optional<LabelDoubt> doubt;
    private final Map<String, Integer> codes = new HashMap<>();
    private final boolean spellsTruthAsText;
    private final LongAdder unseen = new LongAdder();
    private final Map<String, Integer> rowsOfUnseen = new ConcurrentHashMap<>();

    FeatureColumn(SourceModel model, int index, int column, TwoValuedFeatures twoValued) {
        feature = model.features().get(index);
        takesWords = twoValued.allowsWords(index);
        plainFlag = twoValued.isPlainFlag(index);
        spacesWereLost = model.naming() == SourceModel.Naming.UNDERSCORES;
        doubt = Optional.ofNullable(model.facts().labelDoubts().get(feature.name()));
        this.column = column;
        List<String> labels = feature.labels();
        for (int code = 0; code < labels.size(); code++) {
            String label = labels.get(code);
            String key = feature.kind() == Kind.NUMBER_LABEL ? key(Double.parseDouble(label)) : spelt(label);
            codes.merge(key, code, (first, second) -> AMBIGUOUS);
        }
        spellsTruthAsText = feature.kind() == Kind.TEXT_LABEL && labels.size() > 1 && LabelRule.saysTrueOrFalse(labels);
    }

    private String spelt(String text) {
        return feature.spelling().apply(text).strip();
    }

    private static String key(double number) {
        return Double.toHexString(number + 0.0);
    }

    double read(Records block, int row) {
        double value = feature.isLabelled() ? code(block, row) : number(block, row);
        if (!feature.accepts(value)) {
            String cause = feature.isLabelled()
                    ? "is not one of the model's categories"
                    : "is not a value that the model declares valid";
            String remedy = ", so the model gives no prediction. Correct it, or leave it empty if unknown";
            throw block.badCell(row, column, ModelCode.NO_PREDICTION, Sentence.of(cause + remedy));
        }
        return value;
    }

    /** Whether a value that was read stands for this label of a one-hot feature. */
    boolean isSpeltAs(double value, String label) {
        if (!(value >= 0)) {
            return false;
        }
        String own = feature.labels().get((int) value);
        return switch (feature.kind()) {
            case NUMBER_LABEL -> Double.parseDouble(own) == Double.parseDouble(label);
            case BOOLEAN_LABEL -> own.equalsIgnoreCase(label);
            default ->
                own.equals(label) || (spacesWereLost && own.replace(' ', '_').equals(label.replace(' ', '_')));
        };
    }

    private double number(Records block, int row) {
        Optional<Boolean> truth = takesWords && block.kind(row, column) == CellKind.TEXT
                ? Optional.of(block.text(row, column))
                        .filter(text -> plainFlag || text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false"))
                        .flatMap(LabelRule::truth)
                : Optional.empty();
        if (truth.isPresent()) {
            return truth.get() ? 1 : 0;
        }
        if (feature.kind() == Kind.CODE
                && block.kind(row, column) == CellKind.TEXT
                && !block.isMissing(row, column)
                && Double.isNaN(block.numberOrNaN(row, column))) {
            Sentence cause = Sentence.of(
                    "is not a category's code, and the model's file holds only the codes 0, 1, 2 and so on. ");
            throw block.badCell(
                    row, column, ModelCode.CATEGORY_LABELS_UNKNOWN, cause.then(CategoryCodeSigns.GIVE_LABELS));
        }
        return Amounts.read(block, row, column, Notation.PLAIN);
    }

    private double code(Records block, int row) {
        block.requireUsable(row, column);
        String text = block.text(row, column);
        boolean missing = block.isMissing(row, column);
        // A label of the model, such as NA for North America, wins over the missing marker.
        Integer code = switch (feature.kind()) {
            case NUMBER_LABEL -> codes.get(key(block.number(row, column)));
            case BOOLEAN_LABEL ->
                codes.get(LabelRule.truth(text).map(String::valueOf).orElse(text));
            default -> text.isEmpty() ? null : codes.get(spelt(text));
        };
        if (code == null) {
            if (missing) {
                return Double.NaN;
            }
            refuseMisspeltTruth(block, row, text);
            if (doubt.isPresent() && doubt.get().shownBy().test(text)) {
                throw block.badCell(
                        row, column, ModelCode.AMBIGUOUS_CATEGORY, doubt.get().complaint());
            }
            unseen.increment();
            if (rowsOfUnseen.size() < UNSEEN_COUNTED || rowsOfUnseen.containsKey(text)) {
                rowsOfUnseen.merge(text, 1, Integer::sum);
            }
            return SourceFeature.UNSEEN;
        }
        if (code == AMBIGUOUS) {
            String complaint = "could be several of the model's categories, which differ only in their"
                    + " surrounding spaces. Trim the labels and train again";
            throw block.badCell(row, column, ModelCode.AMBIGUOUS_CATEGORY, Sentence.of(complaint));
        }
        return code;
    }

    /** True or false in another spelling is no new category, and must not take the route of one. */
    private void refuseMisspeltTruth(Records block, int row, String text) {
        boolean saysTruth = LabelRule.truth(text).isPresent();
        if (feature.kind() == Kind.BOOLEAN_LABEL && !saysTruth) {
            throw block.badCell(row, column, ModelCode.NOT_A_BOOLEAN, Sentence.of(Reading.NOT_A_BOOLEAN.complaint()));
        }
        if (spellsTruthAsText && saysTruth) {
            String complaint = "is not spelt as the model's categories are, so its library would take it for an unseen"
                    + " one. Write it as one of " + Records.quote(feature.labels());
            throw block.badCell(row, column, ModelCode.AMBIGUOUS_CATEGORY, Sentence.of(complaint));
        }
    }

    /** @param fewestRows that a label needs in order to be named */
    Optional<Problem> warning(int fewestRows) {
        String example = rowsOfUnseen.entrySet().stream()
                .filter(label -> label.getValue() >= fewestRows)
                .map(Map.Entry::getKey)
                .sorted()
                .findFirst()
                .map(label -> " such as " + Records.quote(label) + ",")
                .orElse("");
        String sentence = "column " + Records.quote(feature.name()) + " has a category that the model does not know,"
                + example + " in " + unseen.sum()
                + " of its rows. They take the model's own route for an unseen category";
        Problem warning = ModelCode.CATEGORY_UNKNOWN_TO_MODEL.of(sentence).inColumn(feature.name());
        return unseen.sum() == 0 ? Optional.empty() : Optional.of(warning);
    }
}
