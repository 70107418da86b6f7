package dev.compileml4j.cli;

import dev.compileml4j.compiler.ArtifactCompiler;
import dev.compileml4j.compiler.CompileOptions;
import dev.compileml4j.compiler.SweepGrid;
import dev.compileml4j.compiler.SweepResult;
import dev.compileml4j.data.write.CsvBuffer;
import dev.compileml4j.data.write.OutputFile;
import dev.compileml4j.data.write.TextTable;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        description = "Compare tree counts, depths and band counts by accuracy and size.",
        customSynopsis = "compileml sweep --csv FILE [--y-col COLUMN] [OPTIONS]",
        sortOptions = false,
        footer = {
            "",
            "The Gini is cross-validated. A --model is always distilled.",
            "",
            "Example:",
            "  compileml sweep --csv loans.csv --y-col status --ignore loan_id --trees 20,100 --n-bands 5,10"
        })
final class SweepCommand implements Callable<Integer> {
    private static final List<String> HEADINGS = List.of(
            "max_trees",
            "depth",
            "max_bands",
            "trees",
            "bands",
            "gini",
            "retention",
            "gini_lost_to_bands",
            "exact_attribution",
            "bytes");

    enum Format {
        TABLE,
        CSV
    }

    private final Console console;

    @Spec
    CommandSpec spec;

    @Option(
            names = "--trees",
            paramLabel = "N",
            split = ",",
            defaultValue = "30,120,2000",
            description = "The most trees. Default: ${DEFAULT-VALUE}.")
    List<Integer> trees;

    @Option(
            names = "--depth",
            paramLabel = "N",
            split = ",",
            defaultValue = "1,2",
            description = "Default: ${DEFAULT-VALUE}.")
    List<Integer> depths;

    @Option(
            names = "--n-bands",
            paramLabel = "N",
            split = ",",
            defaultValue = "5,10",
            description = "The most bands. Default: ${DEFAULT-VALUE}.")
    List<Integer> bands;

    @Option(names = "--format", paramLabel = "table|csv", description = "Default: table.")
    Format format = Format.TABLE;

    @Mixin
    ResultOption out = new ResultOption();

    @Mixin
    TrainingOptions training = new TrainingOptions();

    @Mixin
    TableOptions table = new TableOptions();

    SweepCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() {
        CompileOptions options =
                Usage.checked(spec, () -> training.builder(console).build());
        SweepGrid grid = Usage.checked(spec, () -> SweepGrid.of(trees, depths, bands));
        try (OutputFile file = console.output(out.path, training.inputs())) {
            List<SweepResult> results = ArtifactCompiler.sweep(table.source(training.csv), options, grid);
            console.endProgress();
            file.write(render(results.stream().map(SweepCommand::cells).toList()));
            file.commit();
        }
        return 0;
    }

    private String render(List<List<String>> rows) {
        if (format == Format.CSV) {
            CsvBuffer csv = new CsvBuffer().row(HEADINGS);
            rows.forEach(csv::row);
            return csv.toString();
        }
        TextTable text = new TextTable(HEADINGS.toArray(String[]::new));
        rows.forEach(row -> text.row(row.toArray(String[]::new)));
        return text.toString();
    }

    private static List<String> cells(SweepResult result) {
        return List.of(
                String.valueOf(result.maxTrees()),
                String.valueOf(result.depth()),
                String.valueOf(result.maxBands()),
                String.valueOf(result.trees()),
                String.valueOf(result.bands()),
                figure(result.gini()),
                figure(result.retention()),
                figure(result.giniLostToBands()),
                String.valueOf(result.exactAttribution()),
                String.valueOf(result.bytes()));
    }

    private static String figure(double value) {
        return Double.isNaN(value) ? "" : String.format(Locale.ROOT, "%.4f", value);
    }
}
