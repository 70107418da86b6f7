package dev.compileml4j.compiler.importers;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.google.protobuf.InvalidProtocolBufferException;
import dev.compileml4j.compiler.CompileException;
import dev.compileml4j.compiler.importers.boosters.JsonModels;
import dev.compileml4j.compiler.importers.boosters.LightGbmImporter;
import dev.compileml4j.compiler.importers.document.Document;
import dev.compileml4j.compiler.importers.onnx.OnnxImporter;
import dev.compileml4j.compiler.importers.pmml.PmmlImporter;
import dev.compileml4j.compiler.importers.source.Limit;
import dev.compileml4j.compiler.importers.source.ModelRefusal;
import dev.compileml4j.compiler.importers.source.SourceModel;
import dev.compileml4j.compiler.problems.CompileCode;
import dev.compileml4j.data.Sentence;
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

    /** Throws a {@link CompileException} that names the file, the cause and the remedy. */
    public static SourceModel read(Path file) {
        try {
            return parse(file);
        } catch (CompileException e) {
            throw inFile(file, e, e);
        } catch (IOException e) {
            throw inFile(file, explain(e), e);
        }
    }

    private static CompileException inFile(Path file, CompileException refusal, Exception cause) {
        return new CompileException(
                refusal.problems().get(0).then(Sentence.of(".")).inFile(file.toString()), cause);
    }

    private static SourceModel parse(Path file) throws IOException {
        if (!Files.isRegularFile(file)) {
            throw new CompileException(CompileCode.MODEL_UNREADABLE.of(
                    (Files.exists(file) ? "this is not a plain file" : "there is no such file")
                            + ". Give the path of a saved model"));
        }
        long size = Files.size(file);
        Limit.FILE_BYTES.check(size);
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

    private static CompileException explain(IOException failure) {
        if (failure instanceof StreamConstraintsException limit
                && !limit.getOriginalMessage().startsWith("Number")) {
            return (limit.getOriginalMessage().startsWith("Name") ? Limit.KEY_BYTES : Limit.TOKEN_BYTES).passed();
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
        return new CompileException(CompileCode.MODEL_UNREADABLE.of("it cannot be read (" + failure + ")"));
    }
}
