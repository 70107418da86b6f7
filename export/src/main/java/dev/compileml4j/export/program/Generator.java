package dev.compileml4j.export.program;

import java.util.Map;

/** Writes a {@link Plan} in one language. Its constructor refuses what the language cannot hold. */
interface Generator {
    /** The one file of the export. A driver is a main program that reads features. */
    String source(boolean driver);

    /** By file name: the export, and a harness, which is a main program that reads records and calls it. */
    Map<String, String> kitSources();

    /** Shell commands that build the harness, and then the one that runs it. */
    Commands kitCommands();

    /** Whether a caller can pass this label whole. */
    default boolean hasRoomFor(String label) {
        return true;
    }

    record Commands(String build, String run) {}
}
