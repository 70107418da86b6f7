package dev.compileml4j.export;

import dev.compileml4j.export.program.CGenerator;
import dev.compileml4j.export.program.CobolGenerator;
import dev.compileml4j.export.program.JavaGenerator;
import dev.compileml4j.export.program.ProgramGenerator;
import dev.compileml4j.export.program.ProgramParityKit;
import dev.compileml4j.export.program.ProgramTables;
import dev.compileml4j.runtime.Artifact;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;

/**
 * An artifact as one source file in C, Java or COBOL, which needs no library and gives the runtime's integers. The text
 * is ASCII, and the same on every run. Immutable.
 *
 * <pre>{@code
 * String source = ProgramExport.of(artifact, Language.JAVA).withName("com.example.Retail").withReasons(4).source();
 * }</pre>
 */
public final class ProgramExport {
    /** The languages that an artifact can be written in. */
    public enum Language {
        /** C99 that allocates nothing, and that C++ can call. */
        C("scorer"),
        /** Java 8 or later. */
        JAVA("Scorer"),
        /** A subprogram in fixed format. Tested on GnuCOBOL. */
        COBOL("CMLSCORE");

        private final String defaultName;

        Language(String defaultName) {
            this.defaultName = defaultName;
        }

        /** A program's name until {@link ProgramExport#withName} changes it. */
        public String defaultName() {
            return defaultName;
        }
    }

    private final Artifact artifact;
    private final Language language;
    private final String name;
    private final OptionalInt topK;
    private final boolean driver;

    private ProgramExport(Artifact artifact, Language language, String name, OptionalInt topK, boolean driver) {
        this.artifact = Objects.requireNonNull(artifact, "artifact");
        this.language = language;
        this.name = Objects.requireNonNull(name, "name");
        this.topK = topK;
        this.driver = driver;
    }

    /** An export with the language's default name, and without reasons or a main program. */
    public static ProgramExport of(Artifact artifact, Language language) {
        return new ProgramExport(artifact, language, language.defaultName(), OptionalInt.empty(), false);
    }

    /**
     * The same export under another name.
     *
     * @param name the prefix of C's public names, the Java class with any package, or COBOL's PROGRAM-ID
     */
    public ProgramExport withName(String name) {
        return new ProgramExport(artifact, language, name, topK, driver);
    }

    /** The same export with every feature's impact, up to this many adverse reasons, and as many favorable ones. */
    public ProgramExport withReasons(int topK) {
        if (topK < 0) {
            throw new IllegalArgumentException("the number of reasons cannot be negative: " + topK);
        }
        return new ProgramExport(artifact, language, name, OptionalInt.of(topK), driver);
    }

    /** The same export with a main program in its {@link #source}, which scores the features on its standard input. */
    public ProgramExport withDriver() {
        return new ProgramExport(artifact, language, name, topK, true);
    }

    /**
     * The program.
     *
     * @throws ExportException if the language cannot hold the name or some text of the artifact or all its trees,
     *     or the reasons would not be exact
     */
    public String source() {
        return generated(generator -> generator.source(driver));
    }

    /**
     * The records that a COBOL caller passes. It is empty for the other languages.
     *
     * @throws ExportException where {@link #source} would
     */
    public Optional<String> copybook() {
        return generated(ProgramGenerator::copybook);
    }

    /**
     * The header that a C or C++ caller includes. It is empty for the other languages.
     *
     * @throws ExportException where {@link #source} would
     */
    public Optional<String> header() {
        return generated(ProgramGenerator::header);
    }

    /**
     * Sentences for whoever deploys the program, such as that its callers need an unusual layout. Most exports have none.
     *
     * @throws ExportException where {@link #source} would
     */
    public List<String> warnings() {
        return List.copyOf(generated(ProgramGenerator::warnings));
    }

    /**
     * The files that prove this export with the user's own compiler, and their README, by file name.
     *
     * @throws ExportException where {@link #source} would
     */
    public Map<String, String> parityKit() {
        return generated(generator -> new ProgramParityKit(generator).files());
    }

    private <T> T generated(Function<ProgramGenerator, T> part) {
        return ExportException.thrownBy(() -> {
            ProgramTables tables = new ProgramTables(artifact, topK);
            return part.apply(
                    switch (language) {
                        case C -> new CGenerator(tables, name);
                        case JAVA -> new JavaGenerator(tables, name);
                        case COBOL -> new CobolGenerator(tables, name);
                    });
        });
    }
}
