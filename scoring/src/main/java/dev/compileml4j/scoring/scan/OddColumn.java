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

    /** As messages name it. */
    public String table() {
        return account.file().orElseThrow();
    }

    public String column() {
        return account.column().orElseThrow();
    }

    public double share() {
        return count / (double) total;
    }

    public Problem warning() {
        String suchAs = examples.stream().map(Example::describe).collect(Collectors.joining(", ", "; such as ", ""));
        return account.then(Sentence.of(examples.isEmpty() ? "" : suchAs));
    }

    /** The same with other examples, where the first cells may not be shown. */
    public OddColumn withExamples(List<Example> shown) {
        return new OddColumn(input, oddity, count, total, inTraining, broken, account, shown);
    }
}
