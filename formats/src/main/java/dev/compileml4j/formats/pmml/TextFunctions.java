package dev.compileml4j.formats.pmml;

import dev.compileml4j.formats.source.LabelSpelling;
import dev.compileml4j.formats.source.LabelSpelling.Letters;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.dmg.pmml.DataType;
import org.dmg.pmml.PMMLObject;

/** The functions that change a text's spelling. An input's label is not at hand, so what was done to it is noted. */
final class TextFunctions {
    private TextFunctions() {}

    /** A table's reader removes a label's padding, so trimming leaves it as it is. */
    static Operand respelt(PMMLObject owner, Operand text, String function) {
        if (function.equals("trimBlanks")) {
            return changed(owner, text, String::strip, spelling -> spelling);
        }
        Letters letters = function.equals("uppercase") ? Letters.UPPER_CASE : Letters.LOWER_CASE;
        return changed(
                owner,
                text,
                new LabelSpelling(letters, Integer.MAX_VALUE)::apply,
                spelling -> new LabelSpelling(letters, spelling.maxLength()));
    }

    static Operand start(PMMLObject owner, Operand text, int length) {
        return changed(
                owner,
                text,
                new LabelSpelling(Letters.UNCHANGED, length)::apply,
                spelling -> new LabelSpelling(spelling.letters(), Math.min(spelling.maxLength(), length)));
    }

    static Operand matchedByContract(PMMLObject owner, Operand text) {
        return changed(
                owner, text, same -> same, spelling -> new LabelSpelling(Letters.CONTRACT, spelling.maxLength()));
    }

    private static Operand changed(
            PMMLObject owner, Operand text, UnaryOperator<String> ofText, UnaryOperator<LabelSpelling> ofLabel) {
        if (text.type() != DataType.STRING) {
            throw Markup.unsupported(owner, "takes a number for a text");
        }
        Map<InputField, LabelSpelling> labels = new LinkedHashMap<>(text.labels());
        labels.replaceAll((field, spelling) -> ofLabel.apply(spelling));
        Calculation changed = inputs -> {
            Datum given = text.value().of(inputs);
            return given instanceof Datum.Text known ? new Datum.Text(ofText.apply(known.text())) : given;
        };
        return new Operand(DataType.STRING, changed, labels);
    }
}
