package dev.compileml4j.governance.report;

import dev.compileml4j.data.TableSource;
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
import dev.compileml4j.runtime.spec.Tree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A model and a book small enough to work out by hand. Every name that a user can choose is markup.
 *
 * <pre>
 * debt   home   score   rows   bad   of which in the second group
 * low    own      300     40     4   10
 * low    rent     350     30     6   10
 * high   own      500     20    10   10
 * high   rent     650     10     8   10
 * </pre>
 */
final class HandModel {
    static final String DEBT = "<script>";
    static final String RENT = "</svg><img src=x>";
    static final String WORST_BAND = "<b>C&amp;";
    static final String OUTCOME = "<i>bad";
    static final String GROUP = "<hr>";
    static final String SECOND_GROUP = "<!--b";

    private HandModel() {}

    static Artifact artifact() {
        int leaf = Tree.LEAF;
        Tree debt = new Tree(
                new int[] {0, leaf, leaf},
                new double[] {20, 0, 0},
                new int[] {1, -1, -1},
                new int[] {2, -1, -1},
                new long[] {0, 0, 200_000});
        Tree home = new Tree(
                new int[] {1, leaf, 0, leaf, leaf},
                new double[] {0.5, 0, 20, 0, 0},
                new int[] {1, -1, 3, -1, -1},
                new int[] {2, -1, 4, -1, -1},
                new long[] {0, 0, 0, 50_000, 150_000});
        List<Input> inputs = List.of(
                new Input.Numeric(
                        DEBT, 0, OptionalInt.empty(), List.of(new Input.SpecialValue(-9, OptionalInt.empty()))),
                new Input.TextCategory("home", 1, OptionalInt.empty(), List.of("own", RENT)));
        return Artifacts.seal(new ArtifactContent(
                1000,
                new Model(1_000_000, 300_000, InputPrecision.FLOAT64, List.of(debt, home), List.of()),
                Optional.empty(),
                new Bands(List.of(0L, 400L, 600L, 1000L), List.of("A", "B", WORST_BAND)),
                new Features(List.of(DEBT, "home"), List.of(10.0, 0.0), MissingPolicy.BASELINE, Map.of(), inputs),
                Map.of(),
                5,
                Json.object()));
    }

    static TableSource book(Path folder) throws IOException {
        return table(
                folder.resolve("book.csv"),
                rows(5, "own", 40, 4) + rows(5, RENT, 30, 6) + rows(30, "own", 20, 10) + rows(30, RENT, 10, 8));
    }

    /** The book after the owners with low debt have all taken on more. */
    static TableSource laterBook(Path folder) throws IOException {
        return table(
                folder.resolve("later.csv"), rows(5, RENT, 30, 6) + rows(30, "own", 60, 30) + rows(30, RENT, 10, 8));
    }

    static TableSource table(Path file, String rows) throws IOException {
        return TableSource.of(Files.writeString(file, String.join(",", DEBT, "home", OUTCOME, GROUP) + "\n" + rows));
    }

    private static String rows(int debt, String home, int count, int bad) {
        return IntStream.range(0, count)
                .mapToObj(row ->
                        debt + "," + home + "," + (row < bad ? 1 : 0) + "," + (row < 10 ? SECOND_GROUP : "a") + "\n")
                .collect(Collectors.joining());
    }
}
