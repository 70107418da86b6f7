package dev.compileml4j.benchmarks.gate;

import dev.compileml4j.data.write.TextTable;
import dev.compileml4j.governance.Check;
import dev.compileml4j.governance.GateVerdict;
import dev.compileml4j.governance.Validation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Compiles models from seeded books, and validates each on fresh holdouts, sound and with planted faults. The arguments are
 * the first seed and the number of seeds; each seed compiles 32 models.
 */
public final class GateStudy {
    static final List<Double> BAD_RATES = List.of(0.01, 0.05, 0.15, 0.3);

    private static final Path FOLDER = Path.of("benchmarks/target/gate");
    private static final List<Integer> TRAINING_ROWS = List.of(3_000, 15_000);
    private static final List<Holdouts> HOLDOUTS = List.of(
            new Holdouts(300, 6, 0),
            new Holdouts(1_000, 3, 0),
            new Holdouts(3_000, 2, 1),
            new Holdouts(20_000, 1, 0.1),
            new Holdouts(200_000, 0.25, 0.01));

    /** How many holdouts of one size a model gets on average: sound ones, and with each fault. */
    record Holdouts(int rows, double sound, double withEachFault) {}

    /** One run of the gate. */
    record GateRun(StudiedModel model, int rows, PlantedFault fault, Validation validation) {
        boolean failed() {
            return validation.verdict() == GateVerdict.FAILED;
        }

        @Override
        public String toString() {
            return model + ", on " + rows + " rows with " + fault + ": "
                    + validation.checks().stream()
                            .filter(check -> check.status() == Check.Status.FAILED)
                            .map(check -> check.kind().number() + " " + check.findings())
                            .toList();
        }
    }

    private GateStudy() {}

    public static void main(String[] args) throws IOException {
        long first = args.length > 0 ? Long.parseLong(args[0]) : 1;
        long seeds = args.length > 1 ? Long.parseLong(args[1]) : 1;
        List<GateRun> runs = new ArrayList<>();
        for (long seed = first; seed < first + seeds; seed++) {
            runs.addAll(run(seed, TRAINING_ROWS, HOLDOUTS, Files.createDirectories(FOLDER)));
        }
        System.out.println("Runs that failed the gate, by the holdout's rows:\n");
        System.out.println(table(runs, HOLDOUTS.stream().map(Holdouts::rows).toList(), GateRun::rows));
        System.out.println("On 3,000 rows, by the book's bad rate:\n");
        System.out.println(table(
                runs.stream().filter(run -> run.rows == 3_000).toList(), BAD_RATES, run -> run.model.book.badRate()));
        System.out.println("Sound models that failed:\n");
        runs.stream()
                .filter(run -> run.fault == PlantedFault.NONE && run.failed())
                .forEach(System.out::println);
    }

    /** Every making at every bad rate and size, half of them from weighted samples. */
    static List<GateRun> run(long seed, List<Integer> trainingRows, List<Holdouts> holdouts, Path folder)
            throws IOException {
        Random random = new Random(seed);
        List<GateRun> runs = new ArrayList<>();
        long turn = seed;
        for (int rows : trainingRows) {
            for (double badRate : BAD_RATES) {
                turn++;
                long alternation = turn;
                for (StudiedModel.Making making : StudiedModel.Making.values()) {
                    SimulatedBook book = new SimulatedBook(badRate, alternation++ % 2 == 0);
                    StudiedModel model = new StudiedModel(book, making, rows, folder, random);
                    for (Holdouts size : holdouts) {
                        for (PlantedFault fault : planted(size, making, random)) {
                            runs.add(new GateRun(model, size.rows, fault, model.validate(size.rows, fault, random)));
                        }
                    }
                }
            }
        }
        return runs;
    }

    private static List<PlantedFault> planted(Holdouts size, StudiedModel.Making making, Random random) {
        List<PlantedFault> faults = new ArrayList<>();
        for (PlantedFault fault : PlantedFault.values()) {
            if (!fault.needsAnImport() || making == StudiedModel.Making.IMPORTED) {
                double mean = fault == PlantedFault.NONE ? size.sound : size.withEachFault;
                faults.addAll(Collections.nCopies((int) (mean + random.nextDouble()), fault));
            }
        }
        return faults;
    }

    private static <K> TextTable table(List<GateRun> runs, List<K> columns, Function<GateRun, K> columnOf) {
        TextTable table = new TextTable(
                Stream.concat(Stream.of("<Fault"), columns.stream().map(String::valueOf))
                        .toArray(String[]::new));
        for (PlantedFault fault : PlantedFault.values()) {
            Stream<String> cells = columns.stream()
                    .map(column -> failures(runs.stream()
                            .filter(run ->
                                    run.fault == fault && columnOf.apply(run).equals(column))
                            .toList()));
            table.row(Stream.concat(Stream.of(fault.title), cells).toArray(String[]::new));
        }
        return table;
    }

    private static String failures(List<GateRun> runs) {
        return runs.isEmpty() ? "" : runs.stream().filter(GateRun::failed).count() + "/" + runs.size();
    }
}
