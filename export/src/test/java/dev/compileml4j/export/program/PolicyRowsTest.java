package dev.compileml4j.export.program;

import static org.assertj.core.api.Assertions.assertThat;

import dev.compileml4j.export.parity.ParityRows;
import dev.compileml4j.export.parity.PolicyRows;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.Decision;
import dev.compileml4j.runtime.NoticeReason;
import dev.compileml4j.runtime.Policy;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.spec.MissingPolicy;
import dev.compileml4j.runtime.spec.Tree;
import dev.compileml4j.testkit.RandomArtifact;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PolicyRowsTest {
    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5, 6, 7, 8})
    void theSearchReachesAllThatTryingEveryRowDoes(long seed) {
        Artifact artifact =
                PolicyArtifact.of(RandomArtifact.ordinary(6, 4, seed).json(), seed);
        Decider decider = Decider.of(artifact);
        Set<String> reachable = new HashSet<>();
        tryEveryRow(decider, new double[6], 0, reachable);

        assertThat(reachable).hasSizeGreaterThan(1);
        assertThat(searched(artifact, true).flatMap(decision -> reached(artifact, decision)))
                .containsAll(reachable);
    }

    @Test
    void aWiderModelHasRowsOnAndBesideBothCutoffsAndWithTheFifthReason() {
        Artifact artifact = PolicyArtifact.saying(List.of("A"));
        assertThat(searched(artifact, false).map(decision -> decision.score().latentInt()))
                .containsExactly(479L, 480L, 481L, 519L, 520L, 521L);
        assertThat(searched(artifact, true))
                .anyMatch(decision -> decision.notice().size() == 5);
    }

    @Test
    void anArtifactWithoutAPolicyHasNone() {
        assertThat(PolicyRows.of(ContractArtifact.of(MissingPolicy.BASELINE), true))
                .isEmpty();
    }

    private static Stream<Decision> searched(Artifact artifact, boolean notices) {
        Decider decider = Decider.of(artifact);
        return PolicyRows.of(artifact, notices).stream()
                .map(record -> decider.decide(ParityRows.row(artifact, record)));
    }

    /** The policy's cuts are among the thresholds, so each threshold, a value above all and a gap are every case. */
    private static void tryEveryRow(Decider decider, double[] row, int feature, Set<String> reachable) {
        if (feature == row.length) {
            reached(decider.artifact(), decider.decide(row)).forEach(reachable::add);
            return;
        }
        Set<Double> values = new HashSet<>(Set.of(99.0, Double.NaN));
        for (Tree tree : Artifacts.content(decider.artifact()).model().trees()) {
            IntStream.range(0, tree.nodeCount())
                    .filter(node -> tree.feature(node) == feature)
                    .forEach(node -> values.add(tree.threshold(node)));
        }
        for (double value : values) {
            row[feature] = value;
            tryEveryRow(decider, row, feature + 1, reachable);
        }
    }

    private static Stream<String> reached(Artifact artifact, Decision decision) {
        Policy policy = artifact.policy().orElseThrow();
        long latent = decision.score().latentInt();
        boolean atACutoff = Math.abs(latent - policy.cutoff()) <= 1 || Math.abs(latent - policy.referFrom()) <= 1;
        return Stream.of(
                        decision.notice().stream().map(NoticeReason::message),
                        Stream.of("a score of " + latent).filter(score -> atACutoff),
                        Stream.of("the fifth").filter(fifth -> decision.notice().size() == 5))
                .flatMap(things -> things);
    }
}
