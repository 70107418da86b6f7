package dev.compileml4j.scoring.scan;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.scoring.scan.FeedCounts.Example;
import dev.compileml4j.scoring.scan.FeedCounts.Oddity;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.Collectors;

/**
 * A column of a table that deserves a warning, with the figures behind it.
 *
 * @param input numbered as in {@code Features.inputs()}
 * @param total the rows in which it could have been odd
 * @param inTraining the share in training, where the artifact records it
 * @param broken whether deciding refuses the table for it, unless the shift is accepted
 * @param account the warning, without the examples
 */
public record OddColumn(
        int input,
        Oddity oddity,
        long count,
        long total,
        OptionalDouble inTraining,
        boolean broken,
        Problem account,
        List<Example> examples) {

    /** The warning, with examples of the caller's choice. */
    public Problem warning(List<Example> shown) {
        return account.then(Sentence.of(suchAs(shown)));
    }

    static String suchAs(List<Example> examples) {
        return examples.isEmpty()
                ? ""
                : examples.stream().map(Example::describe).collect(Collectors.joining(", ", "; such as ", ""));
    }
}
