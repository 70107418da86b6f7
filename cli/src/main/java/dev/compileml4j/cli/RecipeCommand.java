package dev.compileml4j.cli;

import dev.compileml4j.compiler.ReasonsTemplate;
import dev.compileml4j.compiler.Recipe;
import dev.compileml4j.runtime.Artifact;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Print an artifact's recipe, with every automatic choice written out.",
        footer = {
            "",
            "Examples:",
            "  compileml recipe decision.json --out recipe.yaml",
            "  compileml compile --data loans.csv --recipe recipe.yaml --out edited.json",
            "  compileml recipe decision.json --reasons-template reasons.json"
        })
final class RecipeCommand extends Subcommand {
    @Parameters(paramLabel = "ARTIFACT", description = "The artifact whose recipe to print.")
    Path artifact;

    @Mixin
    ResultOption out = new ResultOption();

    @Option(
            names = "--reasons-template",
            paramLabel = "FILE",
            description =
                    "In place of the recipe, write a reason dictionary to fill in, with a blank for each sentence that a notice can need.")
    @Nullable
    Path reasonsTemplate;

    @Override
    int run() throws IOException {
        if (reasonsTemplate == null) {
            writeResult(out.path, () -> Artifact.load(artifact), Recipe::print);
        } else {
            require(out.path == null, "--reasons-template names its own file, and writes no recipe. Remove --out");
            console.write(reasonsTemplate, List.of(artifact), ReasonsTemplate.print(Artifact.load(artifact)));
        }
        return 0;
    }
}
