package dev.compileml4j.cli;

import dev.compileml4j.compiler.ArtifactCompiler;
import dev.compileml4j.compiler.CompileOptions;
import dev.compileml4j.compiler.SweepGrid;
import dev.compileml4j.compiler.SweepResult;
import dev.compileml4j.data.write.CsvBuffer;
import dev.compileml4j.data.write.TextTable;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = "Compare tree counts, depths and band counts by accuracy and size.",
        customSynopsis = "compileml sweep --data FILE [--y-col COLUMN] [OPTIONS]",
        sortOptions = false,
        footer = {
            "",
            "The Gini is cross-validated. A --model is always distilled.",
            "",
            "Example:",
            "  compileml sweep --data loans.csv --y-col status --ignore loan_id --trees 20,100 --n-bands 5,10"
        })
final class SweepCommand extends Subcommand {
    private record Heading(String name, Function<SweepResult, Object> cell) {}

    private static final List<Heading> HEADINGS = List.of(
            new Heading("max_trees", SweepResult::maxTrees),
            new Heading("depth", SweepResult::depth),
            new Heading("max_bands", SweepResult::maxBands),
            new Heading("trees", SweepResult::trees),
            new Heading("bands", SweepResult::bands),
            new Heading("gini", result -> figure(result.gini())),
            new Heading("retention", result -> figure(result.retention())),
            new Heading("gini_lost_to_bands", result -> figure(result.giniLostToBands())),
            new Heading("exact_attribution", SweepResult::exactAttribution),
            new Heading("bytes", SweepResult::bytes),
            new Heading("gini_lower", result -> figure(result.giniLower())),
            new Heading("gini_upper", result -> figure(result.giniUpper())));

    enum Format {
        TABLE,
        CSV
    }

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
    TableOptions table = new TableOptions(this);

    @Override
    int run() throws IOException {
        CompileOptions options = checked(() -> training.builder(console).build());
        SweepGrid grid = checked(() -> SweepGrid.of(trees, depths, bands));
        writeResult(
                out.path,
                () -> ArtifactCompiler.sweep(table.source(training.columns.data), options, grid),
                this::render);
        return 0;
    }

    private String render(List<SweepResult> results) {
        List<String> names = HEADINGS.stream().map(Heading::name).toList();
        if (format == Format.CSV) {
            CsvBuffer csv = new CsvBuffer().row(names);
            results.forEach(result -> csv.row(cells(result)));
            return csv.toString();
        }
        TextTable text = new TextTable(names.toArray(String[]::new));
        results.forEach(result -> text.row(cells(result).toArray(String[]::new)));
        return text.toString();
    }

    private static List<String> cells(SweepResult result) {
        return HEADINGS.stream()
                .map(heading -> String.valueOf(heading.cell.apply(result)))
                .toList();
    }

    private static String figure(double value) {
        return Double.isNaN(value) ? "" : String.format(Locale.ROOT, "%.4f", value);
    }
}
