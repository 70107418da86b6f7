package dev.compileml4j.formats.source;

import java.util.List;
import java.util.Optional;

/**
 * A labelled feature that has taken the place of the saved model's one-hot features.
 *
 * @param dropped the label for which all of them are 0
 */
public record OneHotInput(String name, List<Dummy> dummies, Optional<String> dropped) {
    /**
     * One of the features that it replaced.
     *
     * @param label empty for the one that marks a gap, such as home_nan
     */
    public record Dummy(String feature, Optional<String> label) {}
}
