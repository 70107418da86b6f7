package dev.compileml4j.cli;

import dev.compileml4j.compiler.Recipe;
import dev.compileml4j.runtime.Artifact;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        description = "Print an artifact's recipe, with every automatic choice written out.",
        footer = {
            "",
            "Examples:",
            "  compileml recipe decision.json --out recipe.yaml",
            "  compileml compile --csv loans.csv --recipe recipe.yaml --out edited.json"
        })
final class RecipeCommand extends Subcommand {
    @Parameters(paramLabel = "ARTIFACT", description = "The artifact whose recipe to print.")
    Path artifact;

    @Mixin
    ResultOption out = new ResultOption();

    @Override
    int run() throws IOException {
        writeResult(out.path, () -> Artifact.load(artifact), Recipe::print);
        return 0;
    }
}
