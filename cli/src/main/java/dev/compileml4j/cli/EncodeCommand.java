package dev.compileml4j.cli;

import dev.compileml4j.data.write.OutputFile;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.scoring.output.DecisionWriter;
import dev.compileml4j.scoring.output.Detail;
import dev.compileml4j.scoring.output.Format;
import dev.compileml4j.scoring.scan.ScanSummary;
import dev.compileml4j.scoring.scan.ScoredTable;
import dev.compileml4j.scoring.scan.TypedRow;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Turn records into the artifact's numeric features, for a runtime that takes only those.",
        customSynopsis = "compileml encode ARTIFACT (--data FILE | --record JSON | --features \"V,V,...\") [OPTIONS]",
        sortOptions = false,
        footer = {"", "Example:", "  compileml encode decision.json --data book.csv --out features.csv"})
final class EncodeCommand extends Subcommand {
    @Parameters(paramLabel = "ARTIFACT", description = "The artifact whose features to give.")
    Path artifact;

    @Option(
            names = {"--data", "--csv"},
            paramLabel = "FILE",
            description = "A table with a header; - is standard input.")
    @Nullable
    Path data;

    @Mixin
    OneRowOptions oneRow = new OneRowOptions();

    @Mixin
    ResultOption out = new ResultOption();

    @Mixin
    KeepOptions keep = new KeepOptions();

    @Mixin
    ShiftOption shift = new ShiftOption();

    @Mixin
    TableOptions tableOptions = new TableOptions(this);

    @Override
    int run() throws IOException {
        Optional<TypedRow> row = oneRow.row(this, data != null, false);
        require(data != null || keep.names.isEmpty(), "--keep needs --data");
        DecisionWriter writer = new DecisionWriter(Decider.load(artifact), Format.FEATURES, Detail.SCORE);
        try (OutputFile features = console.output(out.path, inputs())) {
            ScanSummary summary = row.map(one -> writer.writeRow(one, features))
                    .orElseGet(() -> encodeTable(writer, Objects.requireNonNull(data), features));
            features.commit();
            summary.notes().forEach(console::warning);
        }
        return 0;
    }

    private ScanSummary encodeTable(DecisionWriter writer, Path table, OutputFile features) {
        int threads = Runtime.getRuntime().availableProcessors();
        try (ScoredTable rows =
                ScoredTable.open(writer.decider(), shift.applyTo(tableOptions.source(table)), threads)) {
            return writer.writeTable(rows, keep.in(rows.header()), features, done -> {});
        }
    }
}
