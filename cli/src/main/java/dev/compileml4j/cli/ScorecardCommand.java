package dev.compileml4j.cli;

import dev.compileml4j.export.ScorecardExport;
import dev.compileml4j.runtime.Artifact;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Print the model as tables of points that add up to its score.",
        footer = {
            "",
            "Examples:",
            "  compileml scorecard decision.json",
            "  compileml scorecard decision.json --format csv --out scorecard.csv"
        })
final class ScorecardCommand extends Subcommand {
    enum Format {
        MARKDOWN,
        CSV
    }

    @Parameters(paramLabel = "ARTIFACT", description = "An artifact whose trees are no deeper than 2.")
    Path artifact;

    @Option(names = "--format", paramLabel = "markdown|csv", description = "Default: markdown.")
    Format format = Format.MARKDOWN;

    @Mixin
    ResultOption out = new ResultOption();

    @Override
    int run() throws IOException {
        ScorecardExport card = ScorecardExport.of(Artifact.load(artifact));
        console.write(out.path, inputs(), format == Format.CSV ? card.toCsv() : card.toMarkdown());
        return 0;
    }
}
