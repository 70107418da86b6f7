package dev.compileml4j.cli;

import dev.compileml4j.data.TableSource;
import dev.compileml4j.governance.recourse.RecourseFinder;
import dev.compileml4j.governance.recourse.RecourseRequest;
import dev.compileml4j.governance.report.WaterfallPicture;
import dev.compileml4j.runtime.Artifact;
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
        description = "Draw one decision as an SVG waterfall that adds up to its score.",
        customSynopsis =
                "compileml waterfall ARTIFACT (--record JSON | --features \"V,V,...\" | --data FILE --row N) [OPTIONS]",
        sortOptions = false,
        footer = {
            "",
            "Examples:",
            "  compileml waterfall decision.json --data book.csv --row 17 --out why.svg",
            "  compileml waterfall decision.json --data book.csv --row 17 --change income:up,debt:down",
            "  compileml waterfall decision.json --features \"52000,,0.31,rent\" --out why.svg"
        })
final class WaterfallCommand extends Subcommand {
    @Parameters(paramLabel = "ARTIFACT", description = "The artifact to run.")
    Path artifact;

    @Mixin
    OneRowOptions oneRow = new OneRowOptions();

    @Mixin
    EncodedOption encoded = new EncodedOption();

    @Option(
            names = {"--data", "--csv"},
            paramLabel = "FILE",
            description = "A table with a header; - is standard input.")
    @Nullable
    Path data;

    @Option(names = "--row", paramLabel = "N", description = "The table's row, from 0, as score numbers it.")
    @Nullable
    Long row;

    @Mixin
    ChangeOptions change = new ChangeOptions();

    @Mixin
    ShiftOption shift = new ShiftOption();

    @Mixin
    ResultOption out = new ResultOption();

    @Mixin
    TableOptions tableOptions = new TableOptions(this);

    @Override
    int run() throws IOException {
        WaterfallPicture waterfall = draw();
        waterfall.problems().forEach(console::warning);
        console.write(out.path, inputs(), waterfall.svg());
        return 0;
    }

    private WaterfallPicture draw() throws IOException {
        require((data == null) == (row == null), "give --data FILE with --row N, or one record");
        Optional<TypedRow> typed = oneRow.row(this, data != null, encoded.given);
        Optional<RecourseRequest> request =
                change.anyGiven() ? Optional.of(checked(() -> change.request(this::source))) : Optional.empty();
        Optional<TableSource> table =
                Optional.ofNullable(data).map(this::source).map(encoded::applyTo);
        Artifact loaded = Artifact.load(artifact);
        Optional<RecourseFinder> recourse = request.map(asked -> new RecourseFinder(loaded, asked, table));
        recourse.ifPresent(finder -> finder.warnings().forEach(console::warning));
        return typed.map(values -> WaterfallPicture.ofValues(loaded, values, recourse))
                .orElseGet(() ->
                        WaterfallPicture.ofRow(loaded, table.orElseThrow(), Objects.requireNonNull(row), recourse));
    }

    private TableSource source(Path table) {
        return shift.applyTo(tableOptions.source(table));
    }
}
