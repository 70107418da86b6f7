package dev.compileml4j.governance.recourse;

import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.SettingException;
import dev.compileml4j.data.block.NearestName;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.runtime.contract.Encoder;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.contract.Reading;
import dev.compileml4j.runtime.spec.Features;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** A category's new values: its known labels, and so never a gap or "other". Each is one spread away. */
record LabelMoves(Input input, List<Move> labels) implements ColumnMoves {
    static LabelMoves of(Input.Category category, List<String> allowed, Features features) {
        List<Move> known = IntStream.range(0, category.size())
                .map(category::code)
                .mapToObj(code -> new Move(CurrentValue.label(category, code).orElseThrow(), code, Move.UNIT_MICRO))
                .toList();
        Encoder encoder = features.encoder(category);
        Set<Double> codes = new HashSet<>();
        double[] encoded = new double[features.count()];
        for (String label : allowed) {
            if (encoder.putText(label, encoded) != Reading.PRESENT) {
                throw unknown(category, label, known);
            }
            codes.add(encoded[category.feature()]);
        }
        return new LabelMoves(
                category,
                known.stream()
                        .filter(move -> allowed.isEmpty() || codes.contains(move.feature()))
                        .toList());
    }

    private static SettingException unknown(Input input, String label, List<Move> known) {
        List<String> labels =
                known.stream().map(move -> CurrentValue.text(move.value())).toList();
        String hint = NearestName.among(labels, label)
                .map(nearest -> "Did you mean " + Records.quote(nearest) + "?")
                .orElse("Its labels are " + Records.quote(labels));
        return new SettingException(Sentence.of(Setting.ALLOW)
                .then(": the artifact knows no label " + Records.quote(label) + " of " + Records.quote(input.column())
                        + ". " + hint));
    }

    /** The record's own label is among them, and is never chosen because it gains nothing. */
    @Override
    public List<Move> from(CurrentValue current) {
        return labels;
    }
}
