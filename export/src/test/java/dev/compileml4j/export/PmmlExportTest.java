package dev.compileml4j.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.Bands;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.runtime.spec.InputPrecision;
import dev.compileml4j.runtime.spec.MissingPolicy;
import dev.compileml4j.runtime.spec.Model;
import dev.compileml4j.runtime.spec.ReasonEntry;
import dev.compileml4j.runtime.spec.Tree;
import dev.compileml4j.testkit.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The engine's answers are tested in the module {@code parity}. */
class PmmlExportTest {
    private static final List<Tree> ONE_PAIR = List.of(corner(0.5, 100));

    @Test
    void writesTheStoredBytesForTheManualsExample() throws IOException {
        Artifact artifact = Artifact.load(Repository.root().resolve("docs/example.json"));
        assertThat(PmmlExport.of(artifact).xml())
                .isEqualTo(Files.readString(Repository.root().resolve("docs/example.pmml")))
                .contains("modelVersion=\"" + artifact.hash() + '"');
    }

    @Test
    void hasAsManyRanksAsAreAskedForAndCanBeUsed() {
        PmmlExport export = PmmlExport.of(artifact("x", "rent", "R1", "A", ONE_PAIR));
        assertThat(export.xml()).contains("reason_neg_2_code").doesNotContain("reason_neg_3_code");
        assertThat(export.withReasons(1).xml()).contains("reason_neg_1_code").doesNotContain("reason_neg_2_code");
        assertThat(export.withReasons(0).xml()).doesNotContain("name=\"reason_neg_");
        assertThatIllegalArgumentException().isThrownBy(() -> export.withReasons(-1));
    }

    @Test
    void refusesTextThatXmlCannotHold() {
        String code = "PMML_TEXT_UNSUPPORTED";
        assertRefused(artifact("x\u0007", "rent", "R1", "A", ONE_PAIR), code, "the column \"x?\"", "U+0007");
        assertRefused(artifact("x", "re\0nt", "R1", "A", ONE_PAIR), code, "the label", "U+0000");
        assertRefused(artifact("x", " ", "R1", "A", ONE_PAIR), code, "a blank label");
        assertRefused(artifact("x", "rent", "R\uffff", "A", ONE_PAIR), code, "the reason code", "U+FFFF");
        assertRefused(artifact("x", "rent", "R1", "\u001b", ONE_PAIR), code, "the band", "U+001B");
    }

    @Test
    void refusesSumsThatADoubleMightRound() {
        List<Tree> trees = List.of(new Tree(
                new int[] {0, Tree.LEAF, Tree.LEAF},
                new double[] {0.5, 0, 0},
                new int[] {1, -1, -1},
                new int[] {2, -1, -1},
                new long[] {0, -900_000_000_000_000L, 900_000_000_000_000L}));
        assertRefused(artifact("x", "rent", "R1", "A", trees), "PMML_NOT_EXACT", "10^15");
    }

    @Test
    void refusesAGridThatIsTooLarge() {
        List<Tree> trees =
                IntStream.range(0, 600).mapToObj(cut -> corner(cut + 0.5, 1)).toList();
        assertRefused(artifact("x", "rent", "R1", "A", trees), "SCORECARD_TOO_LARGE", "500,000");
    }

    private static void assertRefused(Artifact artifact, String... words) {
        PmmlExport export = PmmlExport.of(artifact);
        assertThatThrownBy(export::xml).isInstanceOf(ExportException.class).hasMessageContainingAll(words);
        assertThatThrownBy(export::parityKit).isInstanceOf(ExportException.class);
    }

    private static Tree corner(double cut, long micro) {
        return new Tree(
                new int[] {0, Tree.LEAF, 1, Tree.LEAF, Tree.LEAF},
                new double[] {cut, 0, cut, 0, 0},
                new int[] {1, -1, 3, -1, -1},
                new int[] {2, -1, 4, -1, -1},
                new long[] {0, 0, 0, 0, micro});
    }

    private static Artifact artifact(String column, String label, String code, String band, List<Tree> trees) {
        List<Input> inputs = List.of(
                Input.plain(column, 0), new Input.TextCategory("home", 1, OptionalInt.empty(), List.of("own", label)));
        return Artifacts.seal(new ArtifactContent(
                1_000,
                new Model(1_000_000, 0, InputPrecision.FLOAT64, trees, List.of()),
                Optional.empty(),
                new Bands(List.of(0L, 1_000L), List.of(band)),
                new Features(List.of(column, "home"), List.of(0.0, 0.0), MissingPolicy.BASELINE, Map.of(), inputs),
                Map.of("home", new ReasonEntry(code, null, null, false)),
                5,
                Json.Obj.EMPTY));
    }
}
