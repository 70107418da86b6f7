package dev.compileml4j.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.compileml4j.testkit.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The rules of {@code docs/architecture.md} that no module descriptor can state. */
class ArchitectureIT {
    private static final List<String> LIBRARIES = List.of(
            "runtime",
            "data",
            "scoring",
            "parquet",
            "xlsx",
            "stats",
            "model",
            "formats",
            "compiler",
            "export",
            "governance");

    /** Spark's module is one package that nothing else uses, and may not be built yet. */
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .importPaths(with("server", "cli")
                    .map(module -> Repository.root().resolve(module + "/target/classes"))
                    .toList());

    /** ArchUnit's own rule for slices, given all modules at once, passes over some of the cycles. */
    @Test
    void noPackageLeadsBackToItself() {
        Map<String, Set<String>> uses = new TreeMap<>();
        CLASSES.forEach(type -> type.getDirectDependenciesFromSelf().stream()
                .map(dependency ->
                        dependency.getTargetClass().getBaseComponentType().getPackageName())
                .filter(used -> used.startsWith("dev.compileml4j") && !used.equals(type.getPackageName()))
                .forEach(used -> uses.computeIfAbsent(type.getPackageName(), unused -> new TreeSet<>())
                        .add(used)));
        assertThat(uses.get("dev.compileml4j.compiler")).contains("dev.compileml4j.runtime");
        uses.forEach((start, direct) -> {
            List<String> reached = new ArrayList<>(direct);
            for (int at = 0; at < reached.size(); at++) {
                uses.getOrDefault(reached.get(at), Set.of()).stream()
                        .filter(next -> !reached.contains(next))
                        .forEach(reached::add);
            }
            assertThat(reached).as("what %s uses, directly or not", start).doesNotContain(start);
        });
    }

    /** Evidence about a model must not rest on the code that made it. */
    @Test
    void governanceDoesNotUseTheCompiler() {
        noClasses()
                .that()
                .resideInAPackage("dev.compileml4j.governance..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("dev.compileml4j.compiler..")
                .check(CLASSES);
    }

    @ParameterizedTest
    @ValueSource(strings = {"xgboost", "lightgbm", "catboost", "ebm", "onnx", "pmml"})
    void onlyTheListOfFormatsKnowsAnImporter(String format) {
        String own = "dev.compileml4j.formats." + format;
        assertThat(CLASSES.containPackage(own)).isTrue();
        noClasses()
                .that()
                .resideOutsideOfPackages(own, "dev.compileml4j.formats.file")
                .should()
                .dependOnClassesThat()
                .resideInAPackage(own)
                .check(CLASSES);
    }

    @Test
    void noLibraryNamesAFlag() throws IOException {
        Pattern flag = Pattern.compile("--[a-z][a-z-]*");
        Set<String> flags = flag.matcher(Files.readString(Repository.fixture("compatibility/flags.txt")))
                .results()
                .map(MatchResult::group)
                .collect(Collectors.toSet());
        assertThat(flags).contains("--y-col");
        for (Path file : sources(LIBRARIES.stream())) {
            assertThat(flag.matcher(Files.readString(file))
                            .results()
                            .map(MatchResult::group)
                            .filter(flags::contains))
                    .as(file.toString())
                    .isEmpty();
        }
    }

    @Test
    void oneNameMeansOneClass() throws IOException {
        assertThat(sources(with("server", "cli", "spark")).stream()
                        .map(file -> file.getFileName().toString())
                        .filter(name -> name.matches("[A-Z]\\w*\\.java")))
                .isNotEmpty()
                .doesNotHaveDuplicates();
    }

    private static Stream<String> with(String... frontEnds) {
        return Stream.concat(LIBRARIES.stream(), Stream.of(frontEnds));
    }

    private static List<Path> sources(Stream<String> modules) throws IOException {
        List<Path> files = new ArrayList<>();
        for (String module : modules.toList()) {
            try (Stream<Path> found = Files.walk(Repository.root().resolve(module + "/src/main"))) {
                found.filter(Files::isRegularFile).forEach(files::add);
            }
        }
        return files;
    }
}
