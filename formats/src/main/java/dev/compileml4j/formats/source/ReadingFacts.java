package dev.compileml4j.formats.source;

import dev.compileml4j.formats.ModelReading;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What is known of a model beside its trees: what the user stated, and what its file leaves open.
 *
 * @param classes empty if the file names none
 * @param missingValueUnknown whether the library takes a number for missing, and neither the file nor the user says which
 * @param labelDoubts by feature
 */
public record ReadingFacts(
        ModelReading stated,
        Optional<ModelClasses> classes,
        boolean missingValueUnknown,
        Map<String, LabelDoubt> labelDoubts,
        List<OneHotInput> oneHot) {
    public ReadingFacts {
        labelDoubts = Map.copyOf(labelDoubts);
        oneHot = List.copyOf(oneHot);
    }

    public ReadingFacts stating(ModelReading reading) {
        boolean unknown = missingValueUnknown && reading.missingValue().isEmpty();
        return new ReadingFacts(reading, classes, unknown, labelDoubts, oneHot);
    }

    public ReadingFacts withClasses(ModelClasses others) {
        return new ReadingFacts(stated, Optional.of(others), missingValueUnknown, labelDoubts, oneHot);
    }
}
