package dev.compileml4j.formats.read;

import dev.compileml4j.formats.source.SourceModel;
import java.io.IOException;
import java.util.function.Predicate;

/**
 * A kind of model file. Each format's package has one, and {@code ModelFile} lists them.
 *
 * @param name what to call it in the list of formats that can be imported
 * @param recognises whether a file is in this format, however damaged or unsupported its model may be
 */
public record ModelFormat(String name, Predicate<CandidateFile> recognises, Importer importer) {
    /** Follows a recognised file's model exactly, or refuses it. */
    public interface Importer {
        SourceModel read(CandidateFile file) throws IOException;
    }
}
