package dev.compileml4j.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.compileml4j.testkit.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class ThirdPartyNoticesTest {
    private static final String LIBRARY = "([\\w.]+:[\\w-]+)";

    @Test
    void everyShippedLibraryIsListedUnderAPermissiveLicence() throws IOException {
        assertThat(libraries("THIRD-PARTY.txt", "(?m)^" + LIBRARY + " +(Apache-2\\.0|MIT|BSD-3-Clause) "))
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(libraries("cli/target/shipped.txt", LIBRARY + ":jar:"));
    }

    private static List<String> libraries(String file, String pattern) throws IOException {
        return Pattern.compile(pattern)
                .matcher(Files.readString(Repository.root().resolve(file)))
                .results()
                .map(found -> found.group(1))
                .toList();
    }
}
