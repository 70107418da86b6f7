package dev.compileml4j.cli;

import dev.compileml4j.data.TableSource;
import dev.compileml4j.governance.Backtest;
import dev.compileml4j.governance.BacktestFigures;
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
        description = "Run the ECB's five tests: Jeffreys, AUC, two of migration, and concentration.",
        customSynopsis = "compileml backtest ARTIFACT --data FILE --y-col COLUMN [OPTIONS]",
        sortOptions = false,
        footer = {
            "",
            "The grades are the artifact's bands. It exits with 0 whatever it finds.",
            "",
            "Example:",
            "  compileml backtest decision.json --data january.csv --y-col defaulted \\",
            "      --later december.csv --id-col customer"
        })
final class BacktestCommand extends Subcommand {
    @Parameters(paramLabel = "ARTIFACT", description = "The artifact that grades the customers.")
    Path artifact;

    @Option(
            names = {"--data", "--csv"},
            required = true,
            paramLabel = "FILE",
            description = "The customers at the start of the period, with the defaults that followed.")
    Path data;

    @Option(names = "--later", paramLabel = "FILE", description = "The customers at its end. Adds migration.")
    @Nullable
    Path later;

    @Option(names = "--id-col", paramLabel = "COLUMN", description = "What names a customer in both tables.")
    @Nullable
    String idColumn;

    @Option(
            names = "--development",
            paramLabel = "FILE",
            description = "The rows to compare with. Default: the artifact's record of training.")
    @Nullable
    Path development;

    @Option(
            names = "--development-auc",
            paramLabel = "X",
            description = "The AUC of the grades at development, as it was reported.")
    @Nullable
    Double developmentAuc;

    @Option(names = "--exposure-col", paramLabel = "COLUMN", description = "Adds the concentration by exposure.")
    @Nullable
    String exposureColumn;

    @Option(
            names = "--significance",
            paramLabel = "X",
            description = "The p-value under which a test is a finding. Default: 0.05.")
    @Nullable
    Double significance;

    @Mixin
    EvidenceOptions evidence = new EvidenceOptions();

    @Mixin
    ReadableOption form = new ReadableOption();

    @Mixin
    ResultOption out = new ResultOption();

    @Mixin
    EncodedOption encoded = new EncodedOption();

    @Mixin
    TableOptions tableOptions = new TableOptions(this);

    @Override
    int run() throws IOException {
        require((later == null) == (idColumn == null), "--later and --id-col need each other");
        Backtest backtest = checked(this::backtest);
        BacktestFigures figures = writeResult(
                out.path,
                () -> backtest.run(Artifact.load(artifact), source("data", data)),
                form.wantsText(console, out.path) ? BacktestFigures::toText : BacktestFigures::toJson);
        figures.warnings().forEach(console::warning);
        BrokenFeedNote.print(figures.brokenFeed(), console);
        return 0;
    }

    private Backtest backtest() {
        Backtest.Builder builder = Backtest.builder().naming(Flags::spell);
        evidence.passTo(builder);
        if (later != null && idColumn != null) {
            builder.later(source("later", later), idColumn);
        }
        Optional.ofNullable(development)
                .map(table -> source("development", table))
                .ifPresent(builder::development);
        Optional.ofNullable(developmentAuc).ifPresent(builder::developmentAuc);
        Optional.ofNullable(exposureColumn).ifPresent(builder::exposureColumn);
        Optional.ofNullable(significance).ifPresent(builder::significance);
        return builder.build();
    }

    private TableSource source(String flag, Path table) {
        return encoded.applyTo(tableOptions.source(flag, table));
    }
}
