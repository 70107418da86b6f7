package dev.compileml4j.export.program;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.samskivert.mustache.Mustache;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Writes {@link ProgramTables} in one language, by filling in this package's Mustache templates. A subclass's
 * constructor refuses what its language cannot hold, and adds the values that its templates need. Among them are the
 * shell commands that {@code build} and {@code run} its harness.
 */
public abstract class ProgramGenerator {
    /** A value is written as it is and never parsed, so users' text stays text. An unknown name is an error. */
    private static final Mustache.Compiler MUSTACHE =
            Mustache.compiler().escapeHTML(false).strictSections(true);

    final ProgramTables tables;
    final Map<String, Object> values;

    ProgramGenerator(ProgramTables tables) {
        this.tables = tables;
        this.values = tables.templateValues();
    }

    /** The one file of the export. A driver is a main program that reads features. */
    public abstract String source(boolean driver);

    /** The records that a caller passes, in a language that keeps those in a file of their own. */
    public Optional<String> copybook() {
        return Optional.empty();
    }

    /** The declarations that a caller includes, in a language that has headers. */
    public Optional<String> header() {
        return Optional.empty();
    }

    /** What may surprise whoever deploys this program. */
    public List<String> warnings() {
        return List.of();
    }

    /** By file name: the export, and a harness, which is a main program that reads records and calls it. */
    abstract Map<String, String> kitSources();

    /** Whether a caller can pass a number as a decimal. */
    boolean takesDecimals() {
        return true;
    }

    /** Whether a label is passed as bytes, which need not be UTF-8. */
    boolean takesBytes() {
        return true;
    }

    /** Whether a caller can pass this label whole. */
    boolean hasRoomFor(String label) {
        return true;
    }

    /** Whether text is returned in fields that are filled out with spaces, by the rule of {@link InvariantText}. */
    boolean padsText() {
        return false;
    }

    /** Fills in a template with the {@link #values}, and these. */
    final String render(String template, Map<String, ?> more) {
        Map<String, Object> context = new HashMap<>(values);
        context.putAll(more);
        try (InputStream in =
                requireNonNull(ProgramGenerator.class.getResourceAsStream(template + ".template"), template)) {
            return MUSTACHE.compile(new String(in.readAllBytes(), UTF_8)).execute(context);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
