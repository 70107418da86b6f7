package dev.compileml4j.runtime.spec;

import dev.compileml4j.runtime.contract.Encoder;
import dev.compileml4j.runtime.contract.Input;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The numeric features in scoring order, and how a user's record becomes them.
 *
 * @param inputs the columns of a user's record; every feature comes from exactly one of them
 * @param requiredColumns the inputs in which a gap refuses the record, whatever the missing policy
 */
public record Features(
        List<String> names,
        List<Double> baseline,
        MissingPolicy missingPolicy,
        Map<String, String> displayNames,
        List<Input> inputs,
        Set<String> requiredColumns) {
    public Features {
        names = List.copyOf(names);
        baseline = List.copyOf(baseline);
        displayNames = Map.copyOf(displayNames);
        inputs = List.copyOf(inputs);
        requiredColumns = Set.copyOf(requiredColumns);
    }

    /** With no input that is required on its own. */
    public Features(
            List<String> names,
            List<Double> baseline,
            MissingPolicy missingPolicy,
            Map<String, String> displayNames,
            List<Input> inputs) {
        this(names, baseline, missingPolicy, displayNames, inputs, Set.of());
    }

    /** The same features under other rules for gaps. */
    public Features withGapRules(MissingPolicy policy, Set<String> required) {
        return new Features(names, baseline, policy, displayNames, inputs, required);
    }

    public Features withDisplayNames(Map<String, String> others) {
        return new Features(names, baseline, missingPolicy, others, inputs, requiredColumns);
    }

    public int count() {
        return names.size();
    }

    /** Whether a gap in this input refuses the record. */
    public boolean requires(Input input) {
        return missingPolicy == MissingPolicy.REJECT || requiredColumns.contains(input.column());
    }

    /** One for each input, in their order. */
    public List<Encoder> encoders() {
        return inputs.stream().map(this::encoder).toList();
    }

    public Encoder encoder(Input input) {
        return new Encoder(input, baseline.get(input.feature()), requires(input));
    }

    /**
     * Whether the contract records its training rows. Only then do outputs list the missing and out-of-range inputs, so
     * that the logs and tables of an older artifact can be reproduced byte for byte.
     */
    public boolean recordsTraining() {
        return !inputs.isEmpty() && inputs.get(0).training().isPresent();
    }

    /** The display name, or else the name. */
    public String label(int feature) {
        return displayNames.getOrDefault(names.get(feature), names.get(feature));
    }
}
