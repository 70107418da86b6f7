package dev.compileml4j.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.compileml4j.data.write.OutputFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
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

    private record Planned(Path path, ByteBuffer content) {}

    private final Console console;
    private final List<Path> inputs;
    private final List<Planned> planned = new ArrayList<>();

    /** None of the inputs may be replaced. */
    ExportFiles(Console console, List<Path> inputs) {
        this.console = console;
        this.inputs = inputs;
    }

    /** The path {@code -} is standard output. */
    void add(Path path, String text) {
        add(path, text.getBytes(UTF_8));
    }

    void add(Path path, byte[] content) {
        planned.add(new Planned(path, ByteBuffer.wrap(content)));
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
                file.write(next.content().array());
                file.finish();
                writeFrom(index + 1);
                file.commit();
            }
        }
    }

    /** Two files of one text may be one file, as the export and the kit's copy of it are. */
    private List<Path> conflicting(Planned file) {
        Stream<Path> others = planned.stream()
                .filter(other -> !other.content().equals(file.content()) && !Console.isStandardOutput(other.path()))
                .map(Planned::path);
        return Stream.concat(inputs.stream(), others).toList();
    }
}
