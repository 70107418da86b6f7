package dev.compileml4j.cli;

import dev.compileml4j.compiler.ArtifactCompiler;
import dev.compileml4j.compiler.Compilation;
import dev.compileml4j.compiler.CompileMode;
import dev.compileml4j.compiler.CompileOptions;
import dev.compileml4j.compiler.ReasonsTemplate;
import dev.compileml4j.data.write.OutputFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

@Command(
        description = "Compile past cases, or a trained model, into an artifact.",
        customSynopsis = "compileml compile --data FILE [--y-col COLUMN] [--model FILE] --out ARTIFACT [OPTIONS]",
        sortOptions = false,
        footer = {
            "",
            "Examples:",
            "  compileml compile --data loans.csv --y-col status --ignore loan_id --out decision.json",
            "  compileml compile --data loans.csv --y-col default --bad-value 2 --out decision.json",
            "  compileml compile --data loans.csv --model xgboost.json --out decision.json",
            "  compileml compile --data loans.csv --recipe recipe.yaml --out decision.json"
        })
final class CompileCommand extends Subcommand {
    @Mixin
    ArtifactOption out = new ArtifactOption();

    @Mixin
    TrainingOptions training = new TrainingOptions();

    @Option(
            names = "--mode",
            paramLabel = "MODE",
            description =
                    "For --model: direct equals it on every record, distill trains new trees on its predictions, and auto (the default) goes direct if no leaf depends on more than two columns.")
    @Nullable
    CompileMode mode;

    @Option(names = "--trees", paramLabel = "N", description = "The most trees to train. Default: 2000.")
    @Nullable
    Integer trees;

    @Option(
            names = "--depth",
            paramLabel = "N",
            description = "1 for main effects, 2 (the default) to add pairs. Deeper trees are not explained exactly.")
    @Nullable
    Integer depth;

    @Option(names = "--n-bands", paramLabel = "N", description = "The most bands. Default: 10.")
    @Nullable
    Integer bands;

    @Option(
            names = "--band-edges",
            paramLabel = "SCORE",
            split = ",",
            converter = WholeScore.class,
            description = "Your own bands: the whole scores, 0 to 1000, at which each after the first begins.")
    List<Integer> bandEdges = new ArrayList<>();

    @Option(
            names = "--band-pds",
            paramLabel = "PD",
            split = ",",
            description = "Your own bands: the PDs, such as 0.01,0.05, at which each after the first begins.")
    List<Double> bandPds = new ArrayList<>();

    @Option(
            names = "--band-points",
            paramLabel = "POINTS",
            split = ",",
            description = "Your own bands: the fewest points, such as 620,580, of each but the riskiest.")
    List<Integer> bandPoints = new ArrayList<>();

    @Option(
            names = "--band-labels",
            paramLabel = "LABEL",
            split = ",",
            description = "The bands' names, from the safest. Default: G01, G02 and so on.")
    List<String> bandLabels = new ArrayList<>();

    @Option(names = "--top-k", paramLabel = "K", description = "Reasons in each direction. Default: 5.")
    @Nullable
    Integer topK;

    @Option(
            names = "--reasons-template",
            paramLabel = "FILE",
            description =
                    "Also write a reason dictionary to fill in, with a blank for each sentence that a notice can need.")
    @Nullable
    Path reasonsTemplate;

    @Mixin
    TableOptions table = new TableOptions(this);

    @Override
    int run() throws IOException {
        CompileOptions options = checked(this::options);
        Supplier<Compilation> work = () -> ArtifactCompiler.compile(table.source(training.columns.data), options);
        if (reasonsTemplate == null) {
            out.save(this, work);
            return 0;
        }
        require(!Console.isStandardOutput(reasonsTemplate), "--reasons-template needs the name of a file");
        List<Path> others = new ArrayList<>(filesApartFrom(List.of("--reasons-template")));
        others.addAll(options.files());
        try (OutputFile template = console.output(reasonsTemplate, others)) {
            out.save(this, () -> {
                Compilation compiled = work.get();
                template.write(ReasonsTemplate.print(compiled.artifact()));
                template.finish();
                return compiled;
            });
            template.commit();
        }
        console.note("Fill in " + reasonsTemplate + ", and give it to compile or policy with --reasons.");
        return 0;
    }

    private CompileOptions options() {
        CompileOptions.Builder options = training.builder(console)
                .bandEdges(bandEdges)
                .bandPds(bandPds)
                .bandPoints(bandPoints)
                .bandLabels(bandLabels);
        Optional.ofNullable(mode).ifPresent(options::mode);
        Optional.ofNullable(trees).ifPresent(options::trees);
        Optional.ofNullable(depth).ifPresent(options::depth);
        Optional.ofNullable(bands).ifPresent(options::bands);
        Optional.ofNullable(topK).ifPresent(options::topK);
        return options.build();
    }

    /** A fraction could be meant as a share of the scale or as a PD, so it is refused with both remedies. */
    static final class WholeScore implements ITypeConverter<Integer> {
        @Override
        public Integer convert(String text) {
            if (!text.strip().matches("\\d{1,9}")) {
                throw new TypeConversionException(
                        "'" + text
                                + "' is not a whole score from 0 to 1000. Write a latent of 0.25 as 250; for PDs, use --band-pds");
            }
            return Integer.valueOf(text.strip());
        }
    }
}
