package dev.compileml4j.governance.audit;

import dev.compileml4j.runtime.log.LogFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What lies beside a file that was named as a log.
 *
 * @param given the current file, one rotated file, or {@code -} for standard input
 */
public record LogSource(Path given) {
    private static final Pattern ROTATED = Pattern.compile("(.+)\\.([0-9]{12,18})(\\.gz)?");

    /** The files that were rotated out of this one, oldest first. */
    public List<Path> rotated() throws IOException {
        Optional<LogFiles> files = files();
        if (files.isEmpty() || lastSeqInName(given).isPresent()) {
            return List.of();
        }
        // A file may be readable in a folder that cannot be listed. If that hides lines, the chain shows it.
        Path folder = files.get().current().toAbsolutePath().getParent();
        return folder != null && Files.isDirectory(folder) && Files.isReadable(folder)
                ? files.get().rotated()
                : List.of();
    }

    /** Where the writer keeps its copies of the artifacts, whether or not that folder exists. */
    public Optional<Path> keptArtifacts() throws IOException {
        return files().map(LogFiles::artifacts);
    }

    /** The seq that a rotated file ends with, according to its name. */
    static OptionalLong lastSeqInName(Path file) {
        Matcher name = ROTATED.matcher(String.valueOf(file.getFileName()));
        return name.matches() ? OptionalLong.of(Long.parseLong(name.group(2))) : OptionalLong.empty();
    }

    /** Empty for standard input or a pipe. The writer follows a link, so its other files are beside the link's target. */
    private Optional<LogFiles> files() throws IOException {
        if (given.toString().equals("-") || (Files.exists(given) && !Files.isRegularFile(given))) {
            return Optional.empty();
        }
        Path file = Files.isSymbolicLink(given) && Files.exists(given) ? given.toRealPath() : given;
        String name = String.valueOf(file.getFileName());
        Matcher rotated = ROTATED.matcher(name);
        String current = rotated.matches() ? rotated.group(1) : name.replaceFirst("(?<=.)\\.gz$", "");
        return Optional.of(new LogFiles(file.resolveSibling(current)));
    }
}
