package dev.compileml4j.runtime.log;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The names of the files that make up one log.
 *
 * @param current the file that is appended to
 */
public record LogFiles(Path current) {
    /** The earlier files, oldest first. One that is there both plain and packed with gzip is listed once, as plain. */
    public List<Path> rotated() throws IOException {
        Pattern rotated = Pattern.compile(Pattern.quote(name()) + "\\.([0-9]{12,18})(\\.gz)?");
        Map<Long, Path> byLastSeq = new TreeMap<>();
        try (Stream<Path> siblings = Files.list(folder())) {
            siblings.map(sibling -> String.valueOf(sibling.getFileName()))
                    .sorted()
                    .forEach(sibling -> {
                        Matcher name = rotated.matcher(sibling);
                        if (name.matches()) {
                            byLastSeq.putIfAbsent(Long.parseLong(name.group(1)), current.resolveSibling(sibling));
                        }
                    });
        }
        return List.copyOf(byLastSeq.values());
    }

    /** The folder with a copy of each artifact that the log cites. */
    public Path artifacts() {
        return withSuffix(".artifacts");
    }

    /** Whether a file has, or could come to have, a part of this log. Both names must be resolved in the same way. */
    public boolean owns(Path file) {
        return file.startsWith(artifacts())
                || file.toString()
                        .matches(Pattern.quote(current.toString()) + "\\.([0-9]{12,18}(\\.gz)?|lock|torn-[0-9]+)");
    }

    Path rotatedThrough(long lastSeq) {
        return withSuffix(String.format(Locale.ROOT, ".%012d", lastSeq));
    }

    Path torn(long seq) {
        return withSuffix(".torn-" + seq);
    }

    Path lock() {
        return withSuffix(".lock");
    }

    Path folder() {
        return Objects.requireNonNull(current.toAbsolutePath().getParent());
    }

    private Path withSuffix(String suffix) {
        return current.resolveSibling(name() + suffix);
    }

    private String name() {
        return String.valueOf(current.getFileName());
    }
}
