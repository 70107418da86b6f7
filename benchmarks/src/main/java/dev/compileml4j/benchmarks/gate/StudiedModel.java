package dev.compileml4j.benchmarks.gate;

import dev.compileml4j.compiler.ArtifactCompiler;
import dev.compileml4j.compiler.CompileMode;
import dev.compileml4j.compiler.CompileOptions;
import dev.compileml4j.compiler.ModelStyle;
import dev.compileml4j.governance.Validation;
import dev.compileml4j.governance.Validator;
import dev.compileml4j.runtime.Artifact;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;

/** A model that was compiled, with the default options, from a sample of a book. */
final class StudiedModel {
    enum Making {
        ACCURATE,
        SCORECARD,
        IMPORTED,
        DISTILLED
    }

    final SimulatedBook book;
    final Making making;
    final int trainingRows;
    private final Path folder;
    private final Artifact artifact;

    /** The source model's file is written to {@code folder}. */
    StudiedModel(SimulatedBook book, Making making, int trainingRows, Path folder, Random random) throws IOException {
        this.book = book;
        this.making = making;
        this.trainingRows = trainingRows;
        this.folder = folder;
        CompileOptions.Builder options =
                CompileOptions.builder().outcomeColumn(SimulatedBook.OUTCOME).threads(1);
        if (book.weighted()) {
            options.weightColumn(SimulatedBook.WEIGHT);
        }
        switch (making) {
            case ACCURATE -> options.style(ModelStyle.ACCURATE);
            case SCORECARD -> options.style(ModelStyle.SCORECARD);
            case IMPORTED -> options.model(source(PlantedFault.NONE)).mode(CompileMode.DIRECT);
            case DISTILLED -> options.model(source(PlantedFault.NONE)).mode(CompileMode.DISTILL);
        }
        artifact = ArtifactCompiler.compile(book.sample(trainingRows, PlantedFault.NONE, random), options.build())
                .artifact();
    }

    /** On a fresh holdout, with the default limits. */
    Validation validate(int rows, PlantedFault fault, Random random) throws IOException {
        Validator.Builder gate = Validator.builder()
                .table(book.sample(rows, fault, random))
                .outcomeColumn(SimulatedBook.OUTCOME)
                .threads(1);
        if (making == Making.IMPORTED || making == Making.DISTILLED) {
            gate.model(source(fault));
        }
        return gate.build().validate(artifact);
    }

    private Path source(PlantedFault fault) throws IOException {
        return Files.writeString(folder.resolve("source.txt"), book.sourceModel(fault));
    }

    @Override
    public String toString() {
        return making + " from " + trainingRows + " rows of " + book;
    }
}
