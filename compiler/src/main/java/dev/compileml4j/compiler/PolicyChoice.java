package dev.compileml4j.compiler;

import dev.compileml4j.data.Problem;
import dev.compileml4j.runtime.Action;
import dev.compileml4j.runtime.Artifact;
import java.util.List;
import java.util.Map;

/** What a {@link PolicyMaker} made. Immutable. */
public final class PolicyChoice {
    private final Artifact artifact;
    private final List<Problem> problems;
    private final Map<Action, Double> shares;
    private final String summary;

    PolicyChoice(Artifact artifact, List<Problem> problems, Map<Action, Double> shares, String summary) {
        this.artifact = artifact;
        this.problems = List.copyOf(problems);
        this.shares = Map.copyOf(shares);
        this.summary = summary;
    }

    /** Sealed with its {@link Artifact#policy}, and not yet saved. */
    public Artifact artifact() {
        return artifact;
    }

    /** What to look at before a notice is sent. */
    public List<Problem> problems() {
        return problems;
    }

    /** The weighted share of the table that gets an action. */
    public double share(Action action) {
        return shares.getOrDefault(action, 0.0);
    }

    /** Plain text for people. Its layout may change. */
    public String summary() {
        return summary;
    }
}
