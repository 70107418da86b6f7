package dev.compileml4j.governance.stats;

import dev.compileml4j.compiler.metadata.Recorded;
import dev.compileml4j.data.read.Header;
import dev.compileml4j.runtime.spec.ArtifactContent;
import java.util.Optional;

/** What every pass over a user's table is told: where its outcomes are, and how many threads score it. */
public record Scan(Optional<String> outcomeColumn, Optional<String> badValue, int threads) {
    public Scan {
        if (threads < 1) {
            throw new IllegalArgumentException("--threads must be at least 1");
        }
    }

    /** No outcomes, on all cores. */
    public static Scan defaults() {
        return new Scan(Optional.empty(), Optional.empty(), Runtime.getRuntime().availableProcessors());
    }

    public Scan withOutcomeColumn(String column) {
        return new Scan(Optional.of(column), badValue, threads);
    }

    public Scan withBadValue(String value) {
        return new Scan(outcomeColumn, Optional.of(value), threads);
    }

    public Scan withThreads(int count) {
        return new Scan(outcomeColumn, badValue, count);
    }

    /** Refuses a bad value that would be ignored. */
    public Scan checked() {
        if (badValue.isPresent() && outcomeColumn.isEmpty()) {
            throw new IllegalArgumentException("--bad-value needs --y-col");
        }
        return this;
    }

    /** Unless another is stated, the bad value is the one that the artifact records for a column of this name. */
    public Optional<OutcomeColumn> outcomes(Header header, ArtifactContent content) {
        return outcomeColumn.map(name -> new OutcomeColumn(
                header,
                header.require(name, "--y-col"),
                badValue.or(() -> new Recorded(content.metadata()).badValue(name))));
    }
}
