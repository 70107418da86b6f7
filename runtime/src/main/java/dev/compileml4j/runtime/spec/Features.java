package dev.compileml4j.runtime.spec;

import dev.compileml4j.runtime.contract.Encoder;
import dev.compileml4j.runtime.contract.Input;
import java.util.List;
import java.util.Map;

/**
 * The numeric features in scoring order, and how a user's record becomes them.
 *
 * @param inputs the columns of a user's record; every feature comes from exactly one of them
 */
public record Features(
        List<String> names,
        List<Double> baseline,
        MissingPolicy missingPolicy,
        Map<String, String> displayNames,
        List<Input> inputs) {
    public Features {
        names = List.copyOf(names);
        baseline = List.copyOf(baseline);
        displayNames = Map.copyOf(displayNames);
        inputs = List.copyOf(inputs);
    }

    public int count() {
        return names.size();
    }

    public boolean rejectsMissing() {
        return missingPolicy == MissingPolicy.REJECT;
    }

    /** One for each input, in their order. */
    public List<Encoder> encoders() {
        return inputs.stream().map(this::encoder).toList();
    }

    public Encoder encoder(Input input) {
        return new Encoder(input, baseline.get(input.feature()), rejectsMissing());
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
