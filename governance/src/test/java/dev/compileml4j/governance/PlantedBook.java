package dev.compileml4j.governance;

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
import java.util.Random;
import java.util.stream.Stream;

/**
 * A model that can be worked by hand, and applicants for it. The score in points, which is also the PD in thousandths,
 * is 100, plus 200 if debt is over 0, plus 100 if late is over 0, plus 100 more if both are, plus 50 for renting. The
 * model reads age and does not use it.
 */
public final class PlantedBook {
    public static final String HEADER = "debt,late,home,age,group,y";

    private PlantedBook() {}

    /** One row. */
    public record Applicant(double debt, double late, boolean rents, double age, String group, boolean bad) {
        public int points() {
            return 100
                    + (debt > 0 ? 200 : 0)
                    + (late > 0 ? 100 : 0)
                    + (debt > 0 && late > 0 ? 100 : 0)
                    + (rents ? 50 : 0);
        }

        /** Debt's contribution: its own points, and half of what it shares with late. */
        public int debtPoints() {
            return debt > 0 ? 200 + (late > 0 ? 50 : 0) : 0;
        }

        String line() {
            return debt + "," + late + (rents ? ",rent," : ",own,") + age + "," + group + (bad ? ",1" : ",0");
        }
    }

    public static Artifact artifact() {
        Tree pair = new Tree(
                new int[] {0, 1, 1, -2, -2, -2, -2},
                new double[7],
                new int[] {1, 3, 5, -1, -1, -1, -1},
                new int[] {2, 4, 6, -1, -1, -1, -1},
                new long[] {0, 0, 0, 0, 100_000, 200_000, 400_000});
        Tree home = new Tree(
                new int[] {2, -2, -2},
                new double[] {0.5, 0, 0},
                new int[] {1, -1, -1},
                new int[] {2, -1, -1},
                new long[] {0, 0, 50_000});
        Features features = new Features(
                List.of("debt", "late", "home", "age"),
                List.of(0.0, 0.0, 0.0, 40.0),
                MissingPolicy.BASELINE,
                Map.of(),
                List.of(
                        Input.plain("debt", 0),
                        Input.plain("late", 1),
                        new Input.TextCategory("home", 2, OptionalInt.empty(), List.of("own", "rent")),
                        Input.plain("age", 3)));
        Model model = new Model(1_000_000, 100_000, InputPrecision.FLOAT64, List.of(pair, home), List.of());
        Bands bands = new Bands(List.of(0L, 200L, 300L, 500L, 1000L), List.of("A", "B", "C", "D"));
        return Artifacts.seal(
                new ArtifactContent(1000, model, Optional.empty(), bands, features, Map.of(), 5, Json.object()));
    }

    /** Debt is normal around {@code meanDebt}, and each row goes bad at {@code riskFactor} times its PD. */
    public static List<Applicant> draw(int rows, String group, double meanDebt, double riskFactor, long seed) {
        Random random = new Random(seed);
        return Stream.generate(() -> {
                    double debt = meanDebt + random.nextGaussian();
                    double late = random.nextInt(4) == 0 ? 1 : 0;
                    boolean rents = random.nextBoolean();
                    double age = 20 + 40 * random.nextDouble();
                    double pd = new Applicant(debt, late, rents, age, group, false).points() / 1000.0;
                    return new Applicant(debt, late, rents, age, group, random.nextDouble() < riskFactor * pd);
                })
                .limit(rows)
                .toList();
    }

    public static TableSource table(Path folder, List<Applicant> rows) throws IOException {
        return table(folder, HEADER, rows.stream().map(Applicant::line).toArray(String[]::new));
    }

    public static TableSource table(Path folder, String header, String... lines) throws IOException {
        Path file = Files.createTempFile(folder, "book", ".csv");
        return TableSource.of(Files.writeString(file, header + "\n" + String.join("\n", lines) + "\n"));
    }
}
