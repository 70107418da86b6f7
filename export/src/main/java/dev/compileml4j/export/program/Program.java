package dev.compileml4j.export.program;

import dev.compileml4j.export.ExportException;
import dev.compileml4j.runtime.Artifact;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.SortedMap;

/** An artifact as source code that gives the runtime's integers. The text is ASCII, and the same on every run. */
public final class Program {
    private final Language language;
    private final Plan plan;
    private final Generator generator;

    /**
     * Derives the program.
     *
     * @param name see {@link Language#defaultName}
     * @param topK the most reasons on each side; empty for a program that does not explain
     * @throws ExportException if the language cannot hold the artifact or the name
     */
    public Program(Artifact artifact, Language language, String name, OptionalInt topK) {
        this.language = language;
        this.plan = new Plan(artifact, topK);
        this.generator = switch (language) {
            case C -> new CGenerator(plan, name);
            case JAVA -> new JavaGenerator(plan, name);
            case COBOL -> new CobolGenerator(plan, name);
        };
    }

    /** One file that needs no other. */
    public String source() {
        return generator.source(false);
    }

    /** The same, with a main program that scores the rows on its standard input. */
    public String sourceWithDriver() {
        return generator.source(true);
    }

    /** The records that a caller passes, in COBOL only. */
    public Optional<String> copybook() {
        return generator instanceof CobolGenerator cobol ? Optional.of(cobol.copybook()) : Optional.empty();
    }

    /** The files of the parity kit, by name. */
    public SortedMap<String, String> parityKit() {
        return new ParityKit(plan, language, generator).files();
    }
}
