package dev.compileml4j.compiler;

import dev.compileml4j.compiler.recipe.RecipeLines;
import dev.compileml4j.compiler.recipe.RecipePrinter;
import dev.compileml4j.compiler.yaml.YamlDocument;
import dev.compileml4j.data.Setting;
import dev.compileml4j.runtime.Artifact;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Everything that a modeller decides, read from one YAML or JSON file. Immutable.
 *
 * <pre>{@code
 * CompileOptions options = CompileOptions.builder(Recipe.read(Path.of("recipe.yaml"))).build();
 * Artifact artifact = ArtifactCompiler.compile(TableSource.of(Path.of("loans.csv")), options).artifact();
 * String withEveryChoice = Recipe.print(artifact);
 * }</pre>
 */
public final class Recipe {
    /** The options that it sets, but for the lists and the bands, which later options do not simply replace. */
    final List<Consumer<CompileOptions.Builder>> steps;

    final Map<Setting, List<String>> lists;
    final BandOptions bands;
    final RecipeLines lines;
    private final String digest;

    Recipe(
            List<Consumer<CompileOptions.Builder>> steps,
            Map<Setting, List<String>> lists,
            BandOptions bands,
            RecipeLines lines,
            String digest) {
        this.steps = List.copyOf(steps);
        this.lists = Map.copyOf(lists);
        this.bands = bands;
        this.lines = lines;
        this.digest = digest;
    }

    /**
     * Reads a file. The files that it names are looked for beside it.
     *
     * @throws CompileException with a problem for each mistake, and its line
     */
    public static Recipe read(Path file) {
        return CompileException.thrownBy(() -> RecipeReader.read(YamlDocument.text(file), file));
    }

    /**
     * Reads a recipe's text. The files that it names are looked for in the working directory.
     *
     * @throws CompileException with a problem for each mistake, and its line
     */
    public static Recipe parse(String yaml) {
        return CompileException.thrownBy(() -> RecipeReader.read(yaml, Path.of("recipe")));
    }

    /**
     * An artifact's recipe as YAML, with every automatic choice written out and each bin's evidence in comments. Compiling
     * it keeps the inputs, bins, directions and pairs, and fits their points again.
     */
    public static String print(Artifact artifact) {
        return RecipePrinter.print(artifact);
    }

    /** The SHA-256 of its meaning, which an artifact records. Comments, layout and the order of keys do not change it. */
    public String digest() {
        return digest;
    }
}
