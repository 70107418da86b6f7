package dev.compileml4j.cli;

import dev.compileml4j.governance.report.WaterfallPicture;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.scoring.scan.TypedRow;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        description = "Draw one decision as an SVG waterfall that adds up to its score.",
        customSynopsis =
                "compileml waterfall ARTIFACT (--record JSON | --features \"V,V,...\" | --csv FILE --row N) [OPTIONS]",
        sortOptions = false,
        footer = {
            "",
            "Examples:",
            "  compileml waterfall decision.json --csv book.csv --row 17 --out why.svg",
            "  compileml waterfall decision.json --features \"52000,,0.31,rent\" --out why.svg"
        })
final class WaterfallCommand implements Callable<Integer> {
    private final Console console;

    @Spec
    CommandSpec spec;

    @Parameters(paramLabel = "ARTIFACT", description = "The artifact to run.")
    Path artifact;

    @Mixin
    OneRowOptions oneRow = new OneRowOptions();

    @Mixin
    EncodedOption encoded = new EncodedOption();

    @Option(names = "--csv", paramLabel = "FILE", description = "A table with a header; - is standard input.")
    @Nullable
    Path csv;

    @Option(names = "--row", paramLabel = "N", description = "The table's row, from 0, as score numbers it.")
    @Nullable
    Long row;

    @Mixin
    ShiftOption shift = new ShiftOption();

    @Mixin
    ResultOption out = new ResultOption();

    @Mixin
    TableOptions tableOptions = new TableOptions();

    WaterfallCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws IOException {
        WaterfallPicture waterfall = draw();
        waterfall.problems().forEach(console::warn);
        console.write(out.path, csv == null ? List.of(artifact) : List.of(artifact, csv), waterfall.svg());
        return 0;
    }

    private WaterfallPicture draw() throws IOException {
        Usage.require(spec, (csv == null) == (row == null), "give --csv FILE with --row N, or one record");
        Optional<TypedRow> typed = oneRow.row(csv != null, encoded.given);
        if (typed.isPresent()) {
            return WaterfallPicture.ofValues(Artifact.load(artifact), typed.get());
        }
        return WaterfallPicture.ofRow(
                Artifact.load(artifact),
                shift.applyTo(encoded.applyTo(tableOptions.source(Objects.requireNonNull(csv)))),
                Objects.requireNonNull(row));
    }
}
