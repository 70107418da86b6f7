package dev.compileml4j.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.compileml4j.testkit.Repository;
import java.io.IOException;
import java.io.InputStream;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleDescriptor.Requires;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The compiler holds each module to its descriptor; this holds the descriptors to the architecture. */
class ModuleDependenciesTest {
    private static final String OURS = "dev.compileml4j.";

    @ParameterizedTest
    @CsvSource({
        "data, ''",
        "xlsx, data",
        "scoring, runtime data",
        "parquet, runtime data scoring",
        "stats, runtime data",
        "model, runtime stats",
        "formats, runtime data stats model",
        "compiler, runtime data scoring stats model formats",
        "export, runtime data scoring model",
        "governance, runtime data scoring stats model formats export"
    })
    void aModuleUsesOnlyThoseBelowIt(String module, String allowed) throws IOException {
        List<String> used = needs(module).stream()
                .filter(name -> name.startsWith(OURS))
                .map(name -> name.substring(OURS.length()))
                .toList();
        assertThat(used).isSubsetOf(allowed.split(" ", -1));
    }

    @Test
    void theRuntimeNeedsOnlyJacksonCore() throws IOException {
        assertThat(needs("runtime")).containsExactlyInAnyOrder("java.base", "com.fasterxml.jackson.core");
    }

    private static List<String> needs(String module) throws IOException {
        return descriptor(module).requires().stream()
                .filter(requires -> !requires.modifiers().contains(Requires.Modifier.STATIC))
                .map(Requires::name)
                .toList();
    }

    static ModuleDescriptor descriptor(String module) throws IOException {
        try (InputStream in =
                Files.newInputStream(Repository.root().resolve(module).resolve("target/classes/module-info.class"))) {
            return ModuleDescriptor.read(in);
        }
    }
}
