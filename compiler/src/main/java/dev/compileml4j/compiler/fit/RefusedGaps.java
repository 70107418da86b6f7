package dev.compileml4j.compiler.fit;

import dev.compileml4j.compiler.input.CompileInputs;
import dev.compileml4j.compiler.problems.CompileCode;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.model.design.Treatment;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.runtime.spec.MissingPolicy;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Which gaps an artifact will refuse: all of them, or those in the columns whose design or source model says so. */
public final class RefusedGaps {
    private final CompileInputs inputs;
    private final Features features;
    private final boolean rejectsAll;
    private final List<Input> required;

    public RefusedGaps(CompileInputs inputs, Features features, boolean rejectsAll) {
        this.inputs = inputs;
        this.features = features;
        this.rejectsAll = rejectsAll;
        this.required = features.inputs().stream()
                .filter(input -> inputs.design().column(input.column()).missing() == Treatment.Rule.REJECT
                        || (!rejectsAll && features.requires(input)))
                .toList();
    }

    /** The features as the artifact stores them. Until then gaps take the baseline, so that every row has a score. */
    public Features applied() {
        Set<String> columns = required.stream().map(Input::column).collect(Collectors.toSet());
        return features.withGapRules(rejectsAll ? MissingPolicy.REJECT : MissingPolicy.BASELINE, columns);
    }

    private static BitSet gaps(FeatureRows rows, int input) {
        double[] values = rows.ofInput(input)[0];
        BitSet gaps = new BitSet();
        IntStream.range(0, values.length)
                .filter(row -> Double.isNaN(values[row]))
                .forEach(gaps::set);
        return gaps;
    }

    /** Warns of the training rows that the artifact will refuse. */
    void warn(FeatureRows rows) {
        if (rejectsAll) {
            BitSet refused = new BitSet();
            IntStream.range(0, features.inputs().size()).forEach(input -> refused.or(gaps(rows, input)));
            int withGaps = refused.cardinality();
            if (withGaps > 0) {
                inputs.warn(CompileCode.GAPS_WILL_BE_REFUSED.of(Sentence.of(withGaps + " of " + rows.size()
                                + " rows have a missing value. They took the baseline here, but under ")
                        .then(Setting.REJECT_MISSING)
                        .then(" the artifact will refuse such rows.")));
            }
            return;
        }
        for (Input input : required) {
            int withGaps = gaps(rows, features.inputs().indexOf(input)).cardinality();
            if (withGaps > 0) {
                String sentence =
                        withGaps + " of " + rows.size() + " rows have no value in " + Records.quote(input.column())
                                + ". They took the baseline here, but that column is required, so the artifact will"
                                + " refuse such rows.";
                inputs.warn(CompileCode.GAPS_WILL_BE_REFUSED.of(sentence).inColumn(input.column()));
            }
        }
    }
}
