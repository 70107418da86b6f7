package dev.compileml4j.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.compileml4j.testkit.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Every command still prints and writes the bytes that it did. Other tests say whether those are right; this one shows
 * each change, so that none is an accident. After an intended change, copy {@code cli/target/digests.txt} over
 * {@code fixtures/pinned/digests.txt}. The results themselves stay in {@code cli/target/pinned}.
 */
class PinnedResultsIT {
    /** Relative, like every path here, because messages name the files. */
    private static final Path WORK = Path.of("target", "pinned");

    /** A stage is announced only if it takes long. */
    private static final Pattern PROGRESS = Pattern.compile("(?m)^[a-z ]+\\.\\.\\.\n");

    @Test
    void everyCommandGivesItsPinnedBytes() throws IOException, NoSuchAlgorithmException {
        String shared = relative(Repository.shared("data").getParent());
        for (Path stale : under(WORK).stream().sorted(Comparator.reverseOrder()).toList()) {
            Files.delete(stale);
        }
        Files.createDirectories(WORK);
        for (String line : Files.readAllLines(Repository.fixture("pinned/commands.txt"))) {
            if (!line.isBlank() && !line.startsWith("#")) {
                String[] nameAndCommand = line.split(": ", 2);
                Run run = Run.of(Arrays.stream(nameAndCommand[1].split(" "))
                        .map(word -> word.replace("@work", WORK.toString())
                                .replace("@fixtures", relative(Repository.fixture("")))
                                .replace("@shared", shared))
                        .toArray());
                Files.writeString(
                        WORK.resolve(nameAndCommand[0] + ".printed"),
                        "exit " + run.exitCode() + "\n" + run.out() + "\nstandard error\n"
                                + PROGRESS.matcher(run.err()).replaceAll(""));
            }
        }
        List<String> digests = new ArrayList<>();
        for (Path file : under(WORK).stream().filter(Files::isRegularFile).toList()) {
            byte[] digest = MessageDigest.getInstance("SHA-256").digest(Files.readAllBytes(file));
            digests.add(HexFormat.of().formatHex(digest, 0, 8) + " " + WORK.relativize(file));
        }
        Files.write(WORK.resolveSibling("digests.txt"), digests);
        assertThat(digests)
                .containsExactlyInAnyOrderElementsOf(Files.readAllLines(Repository.fixture("pinned/digests.txt")));
    }

    private static String relative(Path path) {
        return Path.of("").toAbsolutePath().relativize(path).toString();
    }

    private static List<Path> under(Path folder) throws IOException {
        if (!Files.exists(folder)) {
            return List.of();
        }
        try (Stream<Path> paths = Files.walk(folder)) {
            return paths.sorted().toList();
        }
    }
}
