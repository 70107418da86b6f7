package dev.compileml4j.cli;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.write.OutputFile;
import dev.compileml4j.formats.binding.Predictions;
import dev.compileml4j.formats.file.ModelFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        customSynopsis = "compileml predict --model FILE --data FILE [OPTIONS]",
        description = "Give an imported model's own predictions, to confirm that it is read rightly.",
        footer = {
            "",
            "Writes CSV with the columns row and prediction, and then the kept columns.",
            "",
            "Example:",
            "  compileml predict --model model.json --data applicants.csv --keep ID"
        })
final class PredictCommand extends Subcommand {
    @Option(
            names = "--model",
            required = true,
            paramLabel = "FILE",
            description = "XGBoost JSON or UBJSON, LightGBM text, CatBoost JSON, EBM JSON, ONNX or PMML.")
    Path model;

    @Mixin
    ModelReadingFlags modelReading = new ModelReadingFlags();

    @Option(
            names = {"--data", "--csv"},
            required = true,
            paramLabel = "FILE",
            description = "The rows, or - for standard input.")
    Path data;

    @Mixin
    ResultOption out = new ResultOption();

    @Mixin
    KeepOptions keep = new KeepOptions();

    @Option(
            names = "--ignore",
            split = ",",
            paramLabel = "COLUMN",
            description = "Columns that are not features. Only a model without feature names needs this.")
    List<String> ignore = new ArrayList<>();

    @Mixin
    TableOptions tableOptions = new TableOptions(this);

    @Override
    int run() {
        Predictions predictions = new Predictions(
                ModelFile.read(model, checked(modelReading::reading)), keep.names, !keep.unguarded, ignore);
        try (OutputFile file = console.output(out.path, inputs())) {
            List<Problem> notes = predictions.write(tableOptions.source(data), file, console::progressRows);
            console.endProgress();
            file.commit();
            notes.forEach(console::warning);
        }
        return 0;
    }
}
