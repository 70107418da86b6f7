package dev.compileml4j.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.compileml4j.data.write.OutputFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** An export with its header or copybook and its parity kit. They only fit each other, so none is put in place until all can be. */
final class ExportFiles {
    private static final String KIT_TITLE = "Parity kit for ";
    private static final int TITLE_BYTES = 40;

    private record Planned(Path path, String text) {}

    private final Console console;
    private final Path artifact;
    private final List<Planned> planned = new ArrayList<>();

    ExportFiles(Console console, Path artifact) {
        this.console = console;
        this.artifact = artifact;
    }

    /** The path {@code -} is standard output. */
    void add(Path path, String text) {
        planned.add(new Planned(path, text));
    }

    /** The user names only the folder, so nothing in it is replaced unless an earlier kit's README is there. */
    void addKit(Path folder, Map<String, String> texts) throws IOException {
        boolean earlierKit = false;
        for (String name : texts.keySet()) {
            earlierKit |= name.startsWith("README") && isKitReadme(folder.resolve(name));
        }
        for (Map.Entry<String, String> file : texts.entrySet()) {
            Path path = folder.resolve(file.getKey());
            if (!earlierKit && Files.exists(path)) {
                throw new FileAlreadyExistsException(
                        path.toString(),
                        null,
                        "is no file of an earlier parity kit, and would be replaced. Name another folder with --parity-kit");
            }
            add(path, file.getValue());
        }
        Files.createDirectories(folder);
    }

    private static boolean isKitReadme(Path file) throws IOException {
        if (!Files.isRegularFile(file)) {
            return false;
        }
        try (InputStream in = Files.newInputStream(file)) {
            return new String(in.readNBytes(TITLE_BYTES), UTF_8).contains(KIT_TITLE);
        }
    }

    void write() {
        writeFrom(0);
    }

    /** Each file is on the disk before the next is begun, and takes its place only once the last is there. */
    private void writeFrom(int index) {
        if (index < planned.size()) {
            Planned next = planned.get(index);
            try (OutputFile file = console.output(next.path(), conflicting(next))) {
                file.write(next.text());
                file.finish();
                writeFrom(index + 1);
                file.commit();
            }
        }
    }

    /** Two files of one text may be one file, as the export and the kit's copy of it are. */
    private List<Path> conflicting(Planned file) {
        Stream<Path> others = planned.stream()
                .filter(other -> !other.text().equals(file.text()) && !Console.isStandardOutput(other.path()))
                .map(Planned::path);
        return Stream.concat(Stream.of(artifact), others).toList();
    }
}
