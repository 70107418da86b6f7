package dev.compileml4j.model.design;

import java.util.List;

/**
 * The sentence for a record in which one of these labels counts against it.
 *
 * @param labels in an artifact's wording, each is a stored label in its stored spelling, and a label that is stored as a
 *     number is its plain decimal
 */
public record LabelSentence(List<String> labels, String message) {
    public LabelSentence {
        labels = List.copyOf(labels);
    }
}
