package dev.compileml4j.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.compileml4j.testkit.Repository;
import dev.compileml4j.testkit.TestJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The stored artifact's offset is 700, and its second applicant has a latent of 1,142. */
class PointsOutputTest {
    private static final Path STORED = Repository.fixture("compatibility/points");

    @TempDir
    Path folder;

    private Run audit(UnaryOperator<String> edit) throws IOException {
        String log = edit.apply(Files.readString(STORED.resolve("decisions.jsonl")));
        return Run.of(
                "audit",
                STORED.resolve("decision.json"),
                "--decisions",
                Files.writeString(folder.resolve("log.jsonl"), log));
    }

    @Test
    void anAuditFindsPointsThatWereChangedOrTakenFromALine() throws IOException {
        Run changed = audit(log -> log.replace("\"points\":-442", "\"points\":-441"));
        assertThat(changed.exitCode()).isOne();
        assertThat(changed.out() + changed.err()).contains("points: is -441, but re-adding gives -442");
        Run taken = audit(log -> log.replace("\"points\":-442,", ""));
        assertThat(taken.exitCode()).isOne();
        assertThat(taken.out() + taken.err()).contains("points: is missing");
    }

    @Test
    void theLogOfARuntimeThatKnowsNoPointsPassesWithAWarning() throws IOException {
        Run run = audit(log -> log.replaceAll("\"points\":-?\\d+,", ""));
        assertThat(run.exitCode()).isZero();
        assertThat(run.err()).contains("25 of the lines state none");
    }

    @Test
    void theWaterfallAddsUpInPoints() {
        String svg = CompatibilityTest.run("waterfall", STORED, "--row", 1).replace('−', '-');
        List<Long> totals = numbers(svg, "total");
        long steps = numbers(svg, "points").stream().mapToLong(Long::longValue).sum();
        assertThat(totals).endsWith(totals.get(0) + steps).endsWith(-442L);
        assertThat(svg).contains("Points -442", "← raises risk", "lowers risk →");
    }

    private static List<Long> numbers(String svg, String kind) {
        return Pattern.compile("class=\"" + kind + "\"[^>]*>([^<]+)<")
                .matcher(svg)
                .results()
                .map(found -> Long.valueOf(found.group(1).replace(",", "")))
                .toList();
    }

    @Test
    void inspectShowsTheScale() {
        String summary =
                Run.succeeding("inspect", STORED.resolve("decision.json")).out();
        assertThat(TestJson.parse(summary).get("points").get("offset").asInt()).isEqualTo(700);
    }
}
