package dev.compileml4j.formats.file;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.google.protobuf.InvalidProtocolBufferException;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.formats.ModelFileException;
import dev.compileml4j.formats.boosters.JsonModels;
import dev.compileml4j.formats.boosters.LightGbmImporter;
import dev.compileml4j.formats.document.Document;
import dev.compileml4j.formats.onnx.OnnxImporter;
import dev.compileml4j.formats.pmml.PmmlImporter;
import dev.compileml4j.formats.source.ModelCode;
import dev.compileml4j.formats.source.ModelLimit;
import dev.compileml4j.formats.source.ModelRefusal;
import dev.compileml4j.formats.source.SourceModel;
import java.io.CharConversionException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Imports another library's model exactly, or refuses it. */
public final class ModelFile {
    private ModelFile() {}

    /** Throws a {@link ModelFileException} that names the file, the cause and the remedy. */
    public static SourceModel read(Path file) {
        try {
            return parse(file);
        } catch (ModelFileException e) {
            throw inFile(file, e, e);
        } catch (IOException e) {
            throw inFile(file, explain(e), e);
        }
    }

    private static ModelFileException inFile(Path file, ModelFileException refusal, Exception cause) {
        return new ModelFileException(
                refusal.problems().get(0).then(Sentence.of(".")).inFile(file.toString()), cause);
    }

    private static SourceModel parse(Path file) throws IOException {
        if (!Files.isRegularFile(file)) {
            throw new ModelFileException(ModelCode.MODEL_UNREADABLE.of(
                    (Files.exists(file) ? "this is not a plain file" : "there is no such file")
                            + ". Give the path of a saved model"));
        }
        long size = Files.size(file);
        ModelLimit.FILE_BYTES.check(size);
        ModelFormat format = ModelFormat.of(file);
        try (InputStream in = Files.newInputStream(file)) {
            return switch (format) {
                case JSON, UBJSON -> JsonModels.read(new Document(file, format == ModelFormat.UBJSON));
                case LIGHTGBM -> LightGbmImporter.read(in);
                case ONNX -> OnnxImporter.read(in, (int) size);
                case PMML -> PmmlImporter.read(in);
            };
        }
    }

    private static ModelFileException explain(IOException failure) {
        if (failure instanceof StreamConstraintsException limit
                && !limit.getOriginalMessage().startsWith("Number")) {
            return (limit.getOriginalMessage().startsWith("Name") ? ModelLimit.KEY_BYTES : ModelLimit.TOKEN_BYTES)
                    .passed();
        }
        if (failure instanceof JsonProcessingException json) {
            JsonLocation at = json.getLocation();
            String place = at == null ? "" : " at column " + at.getColumnNr();
            String cause = json.getOriginalMessage().split(":| \\(", 2)[0];
            return ModelRefusal.corrupt(
                    "the JSON is not valid" + place + " (" + cause + ")", at == null ? 0 : at.getLineNr());
        }
        if (failure instanceof EOFException || failure instanceof InvalidProtocolBufferException) {
            return ModelRefusal.corrupt("it ends, or breaks off, in the middle of a value");
        }
        if (failure instanceof CharacterCodingException || failure instanceof CharConversionException) {
            return ModelRefusal.corrupt("its text is not UTF-8");
        }
        return new ModelFileException(ModelCode.MODEL_UNREADABLE.of("it cannot be read (" + failure + ")"));
    }
}
