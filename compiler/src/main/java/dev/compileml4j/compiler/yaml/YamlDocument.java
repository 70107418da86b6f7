package dev.compileml4j.compiler.yaml;

import dev.compileml4j.compiler.problems.CompileCode;
import dev.compileml4j.compiler.problems.CompileRefusal;
import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonWriter;
import dev.compileml4j.runtime.spec.Sha256;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;

/** One reading of a YAML file. It gathers every mistake, and the meaning of every value that is read. */
public final class YamlDocument {
    private static final int MAX_MEGABYTES = 8;
    private static final int MISTAKES_SHOWN = 50;

    private final String file;
    private final List<Problem> mistakes = new ArrayList<>();

    /** By path, the values as their readers understood them. */
    private final Map<String, Json> meaning = new HashMap<>();

    public YamlDocument(String file) {
        this.file = file;
    }

    /** The text of a file in UTF-8, or in the encoding that its byte order mark states. */
    public static String text(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes((MAX_MEGABYTES << 20) + 1);
            if (bytes.length > MAX_MEGABYTES << 20) {
                throw unreadable(
                        file, Sentence.of("is larger than " + MAX_MEGABYTES + " MB, which is the limit for a recipe"));
            }
            StringWriter text = new StringWriter();
            new YamlUnicodeReader(new ByteArrayInputStream(bytes)).transferTo(text);
            return text.toString();
        } catch (NoSuchFileException e) {
            throw unreadable(
                    file, Sentence.of("no such file. Check the path given to ").then(Setting.RECIPE));
        } catch (CharacterCodingException e) {
            throw unreadable(file, Sentence.of("is not UTF-8 text. Save the recipe as UTF-8"));
        } catch (IOException e) {
            throw unreadable(file, Sentence.of("cannot be read as a recipe: " + e.getMessage()));
        }
    }

    private static CompileRefusal unreadable(Path file, Sentence sentence) {
        return CompileCode.RECIPE_UNREADABLE.refusal(file.toString(), sentence);
    }

    /** Gives the document's root to the reader, unless the text is no YAML. */
    public void read(String text, Consumer<YamlField> reader) {
        attempt(() -> {
            YamlNode root = YamlParser.parse(text);
            reader.accept(new YamlField(this, List.of(), "the recipe", root.line(), root));
        });
    }

    void attempt(Runnable reading) {
        try {
            reading.run();
        } catch (YamlMistake mistake) {
            if (mistakes.size() < MISTAKES_SHOWN) {
                mistakes.add(mistake.in(file));
            }
        }
    }

    void note(List<String> path, Json value) {
        meaning.put(JsonWriter.compact(Json.array(path, Json::of)), value);
    }

    public List<Problem> mistakes() {
        return List.copyOf(mistakes);
    }

    /** The SHA-256 of the values, which comments, quotes, the order of keys and the spelling of numbers do not change. */
    public String digest() {
        byte[] canonical = JsonWriter.canonical(new Json.Obj(meaning)).getBytes(StandardCharsets.UTF_8);
        return HexFormat.of().formatHex(Sha256.newDigest().digest(canonical));
    }
}
