package dev.compileml4j.cli;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.compileml4j.testkit.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;

class ThirdPartyNoticesTest {
    private static final String LIBRARY = "([\\w.-]+:[\\w.-]+)";

    private record Listed(String library, String licence, boolean noticesInJar) {}

    @Test
    void everyShippedLibraryIsListed() throws IOException {
        assertThat(listed().stream().map(Listed::library))
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(jars().keySet());
    }

    /** Jetty needs the servlet API, whose licence binds only those who change that jar. */
    @Test
    void everyLicenceIsPermissiveButTheServletApis() throws IOException {
        assertThat(listed())
                .filteredOn(row -> !row.licence().matches("Apache-2\\.0|MIT|BSD-3-Clause"))
                .containsExactly(new Listed("jakarta.servlet:jakarta.servlet-api", "EPL-2.0", false));
    }

    @Test
    void aJarThatCarriesNoLicenceHasASectionOfItsOwn() throws IOException {
        Map<String, String> jars = jars();
        List<String> groupsWithSection = matches("THIRD-PARTY.txt", "\\(([\\w.]+)\\)\n---").stream()
                .map(heading -> heading.group(1))
                .toList();
        for (Listed row : listed()) {
            try (ZipFile jar = new ZipFile(jars.get(row.library()))) {
                assertThat(jar.stream().anyMatch(entry -> entry.getName().startsWith("META-INF/LICENSE")))
                        .as("%s carries its licence", row.library())
                        .isEqualTo(row.noticesInJar());
            }
            if (!row.noticesInJar()) {
                assertThat(groupsWithSection).as(row.library()).anyMatch(row.library()::startsWith);
            }
        }
    }

    private static List<Listed> listed() throws IOException {
        return matches("THIRD-PARTY.txt", "(?m)^" + LIBRARY + " +(\\S+) +(jar|below) ").stream()
                .map(row -> new Listed(row.group(1), row.group(2), row.group(3).equals("jar")))
                .toList();
    }

    /** The file of each library that the command line needs at run time. */
    private static Map<String, String> jars() throws IOException {
        return matches("cli/target/shipped.txt", LIBRARY + ":jar:.*?:(?:compile|runtime):(.*\\.jar)").stream()
                .collect(toMap(line -> line.group(1), line -> line.group(2)));
    }

    private static List<MatchResult> matches(String file, String pattern) throws IOException {
        return Pattern.compile(pattern)
                .matcher(Files.readString(Repository.root().resolve(file)))
                .results()
                .toList();
    }
}
