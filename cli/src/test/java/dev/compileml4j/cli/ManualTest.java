package dev.compileml4j.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.compileml4j.testkit.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The manual's links lead somewhere, its contents list every page, and its examples use flags that exist. */
class ManualTest {
    private static final Path DOCS = Repository.root().resolve("docs");
    private static final Pattern LOCAL_LINK = Pattern.compile("]\\((?!https?:)([^)#]*)(?:#([^)]*))?\\)");
    private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.*)$");
    private static final Pattern EXAMPLE = Pattern.compile("(?m)^(?:\\./)?compileml ([a-z]+) ([^|#\n]*)");
    private static final Pattern FLAG = Pattern.compile("(?<=^| )--[a-z][a-z-]*");

    @Test
    void everyLinkLeadsToAFileAndItsHeading() throws IOException {
        List<String> broken = new ArrayList<>();
        int links = 0;
        for (Path page : allPages()) {
            for (Matcher link = LOCAL_LINK.matcher(prose(page)); link.find(); links++) {
                Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
                if (!Files.exists(target)
                        || (link.group(2) != null && !anchors(target).contains(link.group(2)))) {
                    broken.add(page.getFileName() + ": " + link.group());
                }
            }
        }
        assertThat(links).isPositive();
        assertThat(broken).isEmpty();
    }

    @Test
    void theContentsListEveryPage() throws IOException {
        Path contents = DOCS.resolve("README.md");
        List<Path> listed = LOCAL_LINK
                .matcher(prose(contents))
                .results()
                .map(link -> DOCS.resolve(link.group(1)))
                .toList();
        assertThat(pagesIn(DOCS).stream().filter(page -> !page.equals(contents) && !listed.contains(page)))
                .isEmpty();
    }

    @Test
    void everyExampleUsesItsCommandsFlags() throws IOException {
        // SurfaceTest holds this file equal to the program's flags.
        List<String> known = Files.readAllLines(Repository.fixture("compatibility/flags.txt")).stream()
                .flatMap(line -> flags(line.substring(0, Math.max(0, line.indexOf(' '))), line))
                .toList();
        for (Path page : allPages()) {
            List<String> used = EXAMPLE.matcher(Files.readString(page).replace("\\\n", " "))
                    .results()
                    .flatMap(example -> flags(example.group(1), example.group(2)))
                    .toList();
            assertThat(used)
                    .as(page.toString())
                    .filteredOn(flag -> !known.contains(flag))
                    .isEmpty();
        }
    }

    private static Stream<String> flags(String command, String arguments) {
        return FLAG.matcher(arguments).results().map(flag -> command + " " + flag.group());
    }

    private static List<Path> allPages() throws IOException {
        return Stream.concat(pagesIn(Repository.root()).stream(), pagesIn(DOCS).stream())
                .toList();
    }

    private static List<Path> pagesIn(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.toString().endsWith(".md")).toList();
        }
    }

    /** The page without its fenced blocks. */
    private static String prose(Path page) throws IOException {
        return Files.readString(page).replaceAll("(?ms)^```.*?^```$", "");
    }

    /** As GitHub names them. */
    private static List<String> anchors(Path page) throws IOException {
        return HEADING.matcher(prose(page))
                .results()
                .map(heading -> heading.group(1)
                        .toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\p{L}\\p{N}_ -]", "")
                        .replace(' ', '-'))
                .toList();
    }
}
