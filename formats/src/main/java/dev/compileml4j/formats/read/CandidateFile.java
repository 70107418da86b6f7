package dev.compileml4j.formats.read;

import dev.compileml4j.formats.ModelReading;
import dev.compileml4j.formats.source.ModelLimit;
import dev.compileml4j.runtime.json.Json;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;

/** An open file, which each format in turn looks at to see whether it is one of its own. */
public final class CandidateFile {
    /** A pattern for what may come before a text: a byte-order mark, and white space. */
    public static final String TEXT_START = "(\\xef\\xbb\\xbf)?\\s*";

    private static final int HEAD_BYTES = 256;

    private final InputStream content;
    private final ModelReading reading;
    private final int size;
    private final String head;
    private final Optional<JsonModel> json;

    /** The caller closes the stream, which is of the file at this path. */
    public CandidateFile(Path path, InputStream in, ModelReading reading) throws IOException {
        this.reading = reading;
        long bytes = Files.size(path);
        ModelLimit.FILE_BYTES.check(bytes);
        size = (int) bytes;
        content = new BufferedInputStream(in);
        content.mark(HEAD_BYTES);
        head = new String(content.readNBytes(HEAD_BYTES), StandardCharsets.ISO_8859_1);
        content.reset();
        boolean binary = startsWith("\\{[LliUI$#]");
        json = binary || startsWith(TEXT_START + "[{\\[]")
                ? Optional.of(new JsonModel(path, binary))
                : Optional.empty();
    }

    /** Whether the first bytes match a regular expression, in which each character stands for one byte. */
    public boolean startsWith(String pattern) {
        return Pattern.compile(pattern).matcher(head).lookingAt();
    }

    /** Whether the file is a JSON or UBJSON object with this member. */
    public boolean hasMember(String name) {
        return json.map(JsonModel::outline)
                .filter(root -> root.value() instanceof Json.Obj && root.has(name))
                .isPresent();
    }

    /** The file as JSON or UBJSON, if it starts as either does. */
    public Optional<JsonModel> json() {
        return json;
    }

    /** The file from its first byte, to be read once. */
    public InputStream content() {
        return content;
    }

    /** What the user states, for an importer that cannot finish without it. The rest is applied afterwards. */
    public ModelReading reading() {
        return reading;
    }

    public int size() {
        return size;
    }
}
