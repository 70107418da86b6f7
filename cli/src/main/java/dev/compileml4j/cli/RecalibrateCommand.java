package dev.compileml4j.cli;

import dev.compileml4j.compiler.Compilation;
import dev.compileml4j.compiler.Recalibrator;
import dev.compileml4j.runtime.Artifact;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Fit a new PD table to fresh outcomes. No account changes score or band.",
        customSynopsis = "compileml recalibrate ARTIFACT --data FILE --y-col COLUMN --out ARTIFACT [OPTIONS]",
        sortOptions = false,
        footer = {
            "",
            "Example:",
            "  compileml recalibrate decision.json --data recent.csv --y-col status --out decision-2.json"
        })
final class RecalibrateCommand extends Subcommand {
    @Parameters(paramLabel = "ARTIFACT", description = "The artifact in use.")
    Path artifact;

    @Option(
            names = {"--data", "--csv"},
            required = true,
            paramLabel = "FILE",
            description = "Rows with known outcomes, or - for standard input.")
    Path data;

    @Option(names = "--y-col", required = true, paramLabel = "COLUMN", description = "The outcome column.")
    String outcome;

    @Option(names = "--bad-value", paramLabel = "VALUE", description = EvidenceOptions.BAD_VALUE_HELP)
    @Nullable
    String badValue;

    @Mixin
    WeightOptions weights = new WeightOptions();

    @Mixin
    ArtifactOption out = new ArtifactOption();

    @Mixin
    EncodedOption encoded = new EncodedOption();

    @Mixin
    ShiftOption shift = new ShiftOption();

    @Mixin
    TableOptions table = new TableOptions(this);

    @Override
    int run() throws IOException {
        Recalibrator recalibrator = checked(this::recalibrator);
        Artifact old = Artifact.load(artifact);
        out.save(this, () -> {
            Compilation renewed = recalibrator.recalibrate(old, shift.applyTo(encoded.applyTo(table.source(data))));
            renewed.problems().forEach(console::warning);
            return renewed;
        });
        return 0;
    }

    private Recalibrator recalibrator() {
        Recalibrator.Builder builder = Recalibrator.builder(outcome);
        Optional.ofNullable(badValue).ifPresent(builder::badValue);
        weights.passTo(builder::weightColumn, builder::unweighted);
        return builder.build();
    }
}
