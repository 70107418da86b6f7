package dev.compileml4j.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.compileml4j.data.Table;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.model.notice.WordingGaps;
import dev.compileml4j.runtime.Action;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.Decision;
import dev.compileml4j.runtime.NoticeReason;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.json.JsonReader;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.NoticePart;
import dev.compileml4j.testkit.LiteralDecision;
import dev.compileml4j.testkit.LiteralRuntime;
import dev.compileml4j.testkit.RandomArtifact;
import dev.compileml4j.testkit.TestJson;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.DoublePredicate;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Policies on small seeded models with pairs, held against every record that the model can tell apart. */
class PolicyTruthTest {
    private static final int FEATURES = 3;

    /** Every record of a model, as the literal runtime decides it. */
    private static final class Space {
        final String json;
        final LiteralRuntime literal;
        final List<double[]> values = new ArrayList<>();
        final List<double[]> rows = new ArrayList<>();

        Space(long seed) {
            ObjectNode document = (ObjectNode)
                    TestJson.parse(RandomArtifact.ordinary(FEATURES, 5, seed).json());
            ObjectNode reasons = document.putObject("reasons");
            if (seed % 3 == 1) {
                reasons.putObject("x0").put("code", "SHARED");
                reasons.putObject("x2").put("code", "SHARED");
            } else if (seed % 3 == 2) {
                reasons.putObject("x1").put("suppress", true);
            }
            json = document.toString();
            literal = new LiteralRuntime(json);
            IntStream.range(0, FEATURES)
                    .forEach(feature -> values.add(
                            DoubleStream.concat(thresholds(document, feature), DoubleStream.of(9, Double.NaN))
                                    .toArray()));
            for (double first : values.get(0)) {
                for (double second : values.get(1)) {
                    Arrays.stream(values.get(2)).forEach(third -> rows.add(new double[] {first, second, third}));
                }
            }
        }

        private static DoubleStream thresholds(JsonNode document, int feature) {
            return document.at("/model/trees")
                    .valueStream()
                    .flatMapToDouble(tree -> IntStream.range(
                                    0, tree.get("feature").size())
                            .filter(node -> tree.get("feature").get(node).asInt() == feature)
                            .mapToDouble(node -> tree.get("threshold").get(node).asDouble()))
                    .sorted()
                    .distinct();
        }

        Artifact withPolicy(double approvalRate, NoticeReference reference) {
            Table.Builder table = Table.builder();
            IntStream.range(0, FEATURES)
                    .forEach(feature -> table.numbers(
                            "x" + feature,
                            rows.stream().mapToDouble(row -> row[feature]).toArray()));
            return PolicyMaker.builder()
                    .approvalRate(approvalRate)
                    .reference(reference)
                    .allowSuppressed(true)
                    .build()
                    .addTo(Artifacts.seal(JsonReader.read(json)), TableSource.of(table.build()))
                    .artifact();
        }

        /** Whether a record with this value would score lower with another that the test accepts. */
        boolean canImprove(int feature, double value, DoublePredicate others) {
            return rows.stream()
                    .filter(row -> Double.compare(row[feature], value) == 0)
                    .anyMatch(row -> Arrays.stream(values.get(feature))
                            .filter(others)
                            .anyMatch(other -> change(row, feature, other) < 0));
        }

        long change(double[] row, int feature, double other) {
            double[] changed = row.clone();
            changed[feature] = other;
            return literal.rawMicro(changed) - literal.rawMicro(row);
        }
    }

    @Test
    void onlyTheBestValuesAreSilent() {
        Set<String> met = new TreeSet<>();
        for (long seed = 0; seed < 30; seed++) {
            Space space = new Space(seed);
            for (NoticePart part : Artifacts.content(space.withPolicy(0.5, NoticeReference.AVERAGE))
                    .policy()
                    .orElseThrow()
                    .parts()) {
                int feature = part.input().feature();
                for (double value : space.values.get(feature)) {
                    int position = Double.isNaN(value)
                            ? part.missing()
                            : part.ranges().get((int) part.cuts().stream()
                                    .filter(cut -> cut < value)
                                    .count());
                    String subject = position == NoticePart.SILENT
                            ? "silent"
                            : part.sentences().get(position).subject();
                    met.add(subject);
                    assertThat(
                                    switch (subject) {
                                        case "silent" -> !space.canImprove(feature, value, other -> true);
                                        case "low", "high", "turning" ->
                                            space.canImprove(feature, value, other -> true);
                                        default ->
                                            subject.equals("missing")
                                                    && Double.isNaN(value)
                                                    && space.canImprove(feature, value, other -> true);
                                    })
                            .as("seed %d: x%d = %s is %s", seed, feature, value, subject)
                            .isTrue();
                }
            }
        }
        assertThat(met).containsExactly("high", "low", "missing", "silent", "turning");
    }

    @Test
    void aNumberOnOneSideOfTheBaselineIsNeverBlamedOnTheOtherIfGoingBackCanHelp() {
        int sided = 0;
        for (long seed = 0; seed < 30; seed++) {
            Space space = new Space(seed);
            for (NoticeReference reference : NoticeReference.values()) {
                Decider decider = Decider.of(space.withPolicy(seed % 2 == 0 ? 0.7 : 0.2, reference));
                Set<String> met = new HashSet<>();
                for (double[] row : space.rows) {
                    for (NoticeReason reason : decider.decide(row).notice()) {
                        int feature = reason.message().charAt(1) - '0';
                        if (reason.message().matches("x. is (low|high)\\.")
                                && met.add(reason.message() + row[feature])) {
                            sided++;
                            double value = row[feature];
                            int way = reason.message().endsWith("low.") ? 1 : -1;
                            boolean beyondBaseline = way * value > 0;
                            assertThat(space.canImprove(feature, value, other -> way * other > way * value)
                                            && !(beyondBaseline
                                                    && space.canImprove(
                                                            feature, value, other -> way * other < way * value)))
                                    .as(
                                            "seed %d, %s: %s of %s",
                                            seed, reference, reason.message(), Arrays.toString(row))
                                    .isTrue();
                        }
                    }
                }
            }
        }
        assertThat(sided).isGreaterThan(300);
    }

    @Test
    void theBestReferenceIsTheLeastContributionOfAnyRecord() {
        for (long seed = 0; seed < 15; seed++) {
            Space space = new Space(seed);
            List<LiteralDecision> decisions =
                    space.rows.stream().map(space.literal::decide).toList();
            for (NoticePart part : Artifacts.content(space.withPolicy(0.5, NoticeReference.BEST))
                    .policy()
                    .orElseThrow()
                    .parts()) {
                assertThat(part.referenceHalfMicro())
                        .isEqualTo(decisions.stream()
                                .mapToLong(decision ->
                                        decision.halfMicro().get(part.input().feature()))
                                .min()
                                .orElseThrow());
            }
        }
    }

    @Test
    void everyDeclineHasAReasonAndEveryGeneratedSentenceThatIsGivenIsReported() {
        int unreachable = 0;
        for (long seed = 0; seed < 30; seed++) {
            Space space = new Space(seed);
            for (NoticeReference reference : NoticeReference.values()) {
                Artifact artifact = space.withPolicy(seed % 2 == 0 ? 0.8 : 0.1, reference);
                ArtifactContent content = Artifacts.content(artifact);
                WordingGaps gaps = WordingGaps.of(content);
                Set<String> reported = gaps.gaps().stream()
                        .flatMap(gap -> gap.keys().stream().map(key -> switch (key) {
                            case "missing" -> "No value was given for " + gap.column() + ".";
                            case "both" -> "The value of " + gap.column() + " counted against the application.";
                            default -> gap.column() + " is " + key + ".";
                        }))
                        .collect(Collectors.toSet());
                Decider decider = Decider.of(artifact);
                for (double[] row : space.rows) {
                    Decision decision = decider.decide(row);
                    assertThat(decision.notice().isEmpty())
                            .isEqualTo(decision.score().action().orElseThrow() == Action.APPROVE);
                    assertThat(decision.notice())
                            .allMatch(reason -> reason.column().isPresent()
                                    ? reported.contains(reason.message())
                                    : gaps.lastResort());
                }
                unreachable += content.policy().orElseThrow().parts().stream()
                                .mapToInt(part -> part.sentences().size())
                                .sum()
                        - reported.size();
            }
        }
        assertThat(unreachable).as("sentences that the bounds rule out").isPositive();
    }
}
