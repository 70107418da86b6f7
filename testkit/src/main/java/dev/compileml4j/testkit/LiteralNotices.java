package dev.compileml4j.testkit;

import static dev.compileml4j.testkit.TestJson.items;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * "The notice" of {@code docs/policy.md}, transcribed with no short cuts on top of {@link LiteralRuntime}. It shares no
 * code with the product.
 */
public final class LiteralNotices {
    /** One reason of a notice. The column of the last resort is empty. */
    public record Line(String code, String message, String column, long halfMicro, long impactInt) {}

    /** What the policy does with one row. */
    public record Answer(String action, List<Line> notice) {}

    private final LiteralRuntime runtime;
    private final JsonNode artifact;
    private final JsonNode policy;
    private final List<String> names;

    public LiteralNotices(String artifactJson) {
        runtime = new LiteralRuntime(artifactJson);
        artifact = TestJson.parse(artifactJson);
        policy = artifact.get("policy");
        names = items(artifact.at("/features/names")).map(JsonNode::asText).toList();
    }

    /** Of a row of numeric features, with NaN for a gap. */
    public Answer decide(double[] row) {
        LiteralDecision decision = runtime.decidePerTree(row);
        if (decision.latentInt() < policy.get("refer_from").asLong()) {
            return new Answer("approve", List.of());
        }
        String action = decision.latentInt() < policy.get("cutoff").asLong() ? "refer" : "decline";
        // The sort is stable, so ties stay in the policy's order.
        List<Line> spoken = items(policy.get("reasons"))
                .flatMap(reason -> line(reason, row, decision).stream())
                .sorted(Comparator.comparingLong(line -> -line.halfMicro()))
                .toList();
        List<Line> adverse =
                spoken.stream().filter(line -> line.halfMicro() > 0).toList();
        if (adverse.isEmpty()) {
            JsonNode last = policy.get("last_resort");
            Line lastResort =
                    new Line(last.get("code").asText(), last.get("message").asText(), "", 0, 0);
            return new Answer(action, List.of(spoken.isEmpty() ? lastResort : spoken.get(0)));
        }
        Stream<Line> fifth = adverse.stream()
                .skip(4)
                .filter(line -> line.code().equals(policy.get("fifth").textValue()));
        return new Answer(
                action, Stream.concat(adverse.stream().limit(4), fifth).toList());
    }

    private Optional<Line> line(JsonNode reason, double[] row, LiteralDecision decision) {
        long size = items(reason.get("parts"))
                .mapToLong(part -> size(part, decision))
                .sum();
        long point = 2
                * artifact.at("/model/micro_scale").asLong()
                / artifact.get("scale").asLong();
        long impact = Long.signum(size) * ((2 * Math.abs(size) + point) / (2 * point));
        return items(reason.get("parts"))
                .filter(part -> !sentence(part, row).isNull())
                .sorted(Comparator.comparingLong(part -> -size(part, decision)))
                .findFirst()
                .map(part -> new Line(
                        reason.get("code").asText(),
                        part.get("sentences")
                                .get(sentence(part, row).asInt())
                                .get("message")
                                .asText(),
                        part.get("column").asText(),
                        size,
                        impact));
    }

    private long size(JsonNode part, LiteralDecision decision) {
        return items(part.get("features"))
                        .mapToLong(name -> decision.halfMicro().get(names.indexOf(name.asText())))
                        .sum()
                - part.get("reference_half_micro").asLong();
    }

    private JsonNode sentence(JsonNode part, double[] row) {
        String column = part.get("column").asText();
        JsonNode input = items(artifact.at("/features/meta"))
                .filter(entry -> entry.path("column").asText().equals(column))
                .findFirst()
                .orElse(TestJson.MAPPER.createObjectNode().put("feature", column));
        for (int code = 0; code < input.path("special_values").size(); code++) {
            if (isSet(input.get("special_values").get(code).path("flag"), row)) {
                return part.get("special").get(code);
            }
        }
        double value = row[names.indexOf(input.get("feature").asText())];
        if (Double.isNaN(value) || isSet(input.path("missing_flag"), row)) {
            return part.get("missing");
        }
        return part.get("ranges").get((int)
                items(part.get("cuts")).filter(cut -> cut.asDouble() < value).count());
    }

    private boolean isSet(JsonNode flag, double[] row) {
        return flag.isTextual() && row[names.indexOf(flag.asText())] == 1;
    }
}
